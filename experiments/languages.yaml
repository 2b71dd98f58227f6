# Dreier 2009, V.B.3: do character n-grams work in other languages? Ten writers each, quoted in their own language.
name: languages
title: "German, Russian and Chinese beside English"
caveat: >-
  These are quotations and verses that a collector picked, most of a sentence or two. Era, genre and subject differ
  between the writers as much as style does, and the languages' sets differ in all three.
corpus: null
corpus_source: "On Debian, install fortunes, fortunes-de, fortunes-ru and fortunes-zh, and pass /usr/share/games/fortunes."

protocols: [cv10]
models: [baseline, nb, svm, fingerprint_alone, fingerprint]
features: [char1, char2, char3, char4, word1]

datasets:
  - name: English
    overlap: 30 # letters. The collections hold variants and excerpts of the same texts
    select:
      - authors: [H. L. Mencken, Mark Twain, Ambrose Bierce, Steven Wright, William Shakespeare, Oscar Wilde,
          Albert Einstein, Dave Barry, Woody Allen, Linus Torvalds]
  - name: German
    overlap: 30
    select:
      - authors: [de/Jean Paul, de/Johann Wolfgang von Goethe, de/Georg Christoph Lichtenberg,
          de/Friedrich Wilhelm Nietzsche, de/Christian Morgenstern, de/Marie von Ebner-Eschenbach,
          de/Arthur Schopenhauer, de/Kurt Tucholsky, de/Heinrich Heine, de/Wilhelm Busch]
  - name: Russian
    overlap: 30
    select:
      - authors: [ru/А.Круглов, ru/Константин Мелихан, ru/Л.Н.Толстой, ru/Н.Векшин, ru/Геннадий Малкин,
          ru/Виктор Кротов, ru/Феано, ru/Юрий Поляков, ru/А. Давидович, ru/Э.Кроткий]
  - name: Chinese
    overlap: 5 # a line of verse
    select:
      - authors: [李白, 辛弃疾, 苏轼, 杜甫, 李煜, 陆游, 王维, 李商隐, 白居易, 欧阳修]

# Delta and cosine Delta in stylo, on 500 words: the author of each text in `questioned`, among those of `known`.
library(stylo)
parse_texts <- function(directory) {
  load.corpus.and.parse(files = "all", corpus.dir = directory, corpus.lang = "Other", encoding = "UTF-8")
}
texts <- lapply(c("known", "questioned"), parse_texts)
words <- make.frequency.list(texts[[1]], head = 500)
tables <- lapply(texts, function(own) make.table.of.frequencies(own, words, absent.sensitive = FALSE))
answers <- lapply(c(delta = "delta", cosine = "wurzburg"), function(distance) {
  perform.delta(tables[[1]], tables[[2]], distance = distance)$y
})
write.csv(data.frame(id = rownames(tables[[2]]), answers), "answers.csv", row.names = FALSE)

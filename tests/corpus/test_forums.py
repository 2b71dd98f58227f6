"""Forums' exports and markup, read with no options. All people and texts are invented."""

import json

import pandas as pd
import pytest

from proseprint import InputError
from saving import rows, saved, summary, texts, zipped

FIELDS, DAY = "author date text", "2021-05-03"


def test_discourse(tmp_path):
    def make_post(cooked, **fields):
        return {"username": "odile", "user_id": 7, "created_at": f"{DAY}T10:00:00Z", "cooked": cooked} | fields

    quote = '<aside class="quote"><div class="title">wren:</div><blockquote><p>Is it?</p></blockquote></aside>'
    preview = '<aside class="onebox"><h3>A headline</h3></aside>'
    posts = [
        make_post(f'{quote}<p>Oil it <img class="emoji" alt=":wink:"></p>{preview}'),
        make_post("<p>Closed.</p>", post_type=3),
        make_post("<p>Welcome!</p>", username="discobot", user_id=-2),
        make_post("<p>(post deleted by author)</p>", user_deleted=True),
    ]
    topic = saved(tmp_path, "topic.json", json.dumps({"post_stream": {"posts": posts}}))
    assert rows(topic, FIELDS) == rows(pd.DataFrame(posts), FIELDS) == [("odile", DAY, "Oil it :wink:")]


@pytest.mark.parametrize(
    "stored",
    [
        "<r><QUOTE><s>[quote]</s>Is it?<e>[/quote]</e></QUOTE>"
        "Oil &amp; <I><s>[i]</s>wait<e>[/i]</e></I><br/>\n<E>:)</E></r>",
        "[quote=&quot;Wren&quot;:a1]Is it?[/quote:a1]Oil &amp; [i:a1]wait[/i:a1]\n"
        '<!-- s:) --><img src="x.gif" alt=":)" /><!-- s:) -->',
    ],
)
def test_phpbb(stored):
    table = pd.DataFrame({"poster_id": [5, 1], "post_username": ["", "guest"], "post_time": 1620036000})
    assert rows(table.assign(post_text=stored), FIELDS) == [
        (name, DAY, "Oil & wait\n:)") for name in ("5", "guest")
    ]


def test_stack_exchange(tmp_path):
    common = f'CreationDate="{DAY}T10:00:00.120" Score="0"'
    members = {
        "Posts.xml": f"""<?xml version="1.0"?>\n<posts>
            <row Id="1" PostTypeId="1" {common} Title="Gates?"
                Body="&lt;p&gt;It sticks.&lt;/p&gt;" OwnerUserId="4"/>
            <row Id="2" PostTypeId="5" {common} Body="A tag's wiki" OwnerUserId="4"/></posts>""",
        "Comments.xml": f'<comments>\n<row Id="1" PostId="1" {common} Text="Oil it" UserId="9"/></comments>',
        "Users.xml": '<users>\n<row Id="4" AboutMe="Hello"/></users>',
    }
    expected = [("9", DAY, "Oil it", "1"), ("4", DAY, "Gates?\n\nIt sticks.", "1")]
    assert rows(zipped(tmp_path, "dump.zip", members), f"{FIELDS} group") == expected
    with pytest.raises(InputError, match="cut off"):
        rows(saved(tmp_path, "Posts.xml", members["Posts.xml"][:-20]))


TALK = """{{Talk header}}
== Gates ==
It '''sticks''', says [[User:Wren|Wren]].

See [[hinge|this]]. --[[User:Odile_V|OV]] ([[User talk:Odile V|talk]]) 10:01, 3 May 2021 (UTC)
:Nobody signed this.
::{{tq|It sticks. [[User:Odile V]] 10:01, 3 May 2021 (UTC)}} Oil it. [[Benutzer:wren]] 11:00, 3. Mai 2021 (CEST)
:::Or not. {{unsigned|192.0.2.1|12:00, 3 May 2021}}
"""


def test_a_talk_page_as_wikitext_and_in_an_export(tmp_path):
    revisions = "".join(f"<revision><text>{text}</text></revision>" for text in (TALK[:150], TALK))
    pages = (
        f"<page><title>Talk:Gate</title>{revisions}</page><page><revision><text>An article</text></revision></page>"
    )
    expected = [
        ("Odile V", DAY, "It sticks, says Wren.\n\nSee this."),
        ("Wren", DAY, "Oil it."),
        ("192.0.2.1", DAY, "Or not."),
    ]
    for path in (
        saved(tmp_path, "a.txt", TALK),
        saved(tmp_path, "a.xml", f'<mediawiki xmlns="m">{pages}</mediawiki>'),
    ):
        assert rows(path, FIELDS) == expected
        assert "1 unsigned comment" in summary(path)


def test_a_reddit_data_request(tmp_path):
    members = {
        "comments.csv": f"id,permalink,date,subreddit,gildings,body\nc,p,{DAY} 10:00:00 UTC,s,0,Oil it\n",
        "posts.csv": f"id,permalink,date,subreddit,gildings,title,url,body\nd,p,{DAY},s,0,Gates,,Mine sticks\n"
        f"e,p,{DAY},s,0,A headline,https://example.org,\n",
        "messages.csv": f"id,permalink,thread_id,date,from,to,body\nm,p,t,{DAY},wren,odile,Thanks\n",
        "comment_votes.csv": "id,direction\nc,up\n",
        "statistics.csv": "statistic,value\naccount name,odile\n",
    }
    assert rows(zipped(tmp_path, "a.zip", members)) == [
        ("odile", "Oil it"),
        ("wren", "Thanks"),
        ("odile", "Gates\n\nMine sticks"),
    ]


def test_an_overwritten_reddit_comment_is_a_deleted_one():
    bodies = [
        "oak lemon\n\n*This post was mass deleted and anonymized with [Redact](https://redact.dev)*",
        "I use Redact",
    ]
    assert texts(pd.DataFrame({"author": "odile", "created_utc": 1620036000, "body": bodies})) == bodies[1:]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["It&#x27;s stuck<p>Oil <i>it</i>", "a &amp; b"], ["It's stuck\nOil it", "a & b"]),
        (["<p>One</p>", "if a <b", "two", "three"], ["One", "if a <b", "two", "three"]),
        (["[b]Oil[/b] [url=x]it[/url][img]y[/img]", "a[i] = b[/2]"], ["Oil it", "a[i] = b[/2]"]),
        (["Use <br> here", "<script>x</script>", "a &amp; b", *"cdefg"], None),
    ],
)
def test_markup_in_any_table(cells, expected):
    assert texts(cells) == (expected or cells)


def test_a_phpmyadmin_export_gives_the_rows_of_its_table_of_posts(tmp_path):
    post = {"post_id": "3", "poster_id": "5", "post_time": "1620036000", "post_text": "<t>Oil it</t>"}
    dump = [
        {"type": "header", "version": "5.2.1", "comment": "Export to JSON plugin for PHPMyAdmin"},
        {"type": "database", "name": "forum"},
        {"type": "table", "name": "phpbb_bots", "data": [{"bot_id": str(index)} for index in range(150)]},
        {"type": "table", "name": "phpbb_posts", "data": [post]},
    ]
    assert rows(saved(tmp_path, "forum.json", json.dumps(dump, indent=1)), FIELDS) == [("5", DAY, "Oil it")]


def test_listings_of_reddits_api_give_their_nested_replies(tmp_path):
    def make_thing(kind, author, **fields):
        return {"kind": kind, "data": {"id": author, "author": author, "created_utc": 1620036000.0} | fields}

    def make_listing(*children):
        return {"kind": "Listing", "data": {"after": None, "children": children}}

    reply = make_thing("t1", "wren", body="Thanks.", replies="")
    more = {"kind": "more", "data": {"children": ["abc"]}}
    thread = [
        make_listing(make_thing("t3", "ilse", title="Gates?", selftext="It squeaks.")),
        make_listing(make_thing("t1", "odile", body="Oil it.", replies=make_listing(reply, more))),
    ]
    expected = [("ilse", DAY, "Gates?\n\nIt squeaks."), ("odile", DAY, "Oil it."), ("wren", DAY, "Thanks.")]
    for content in (
        json.dumps(thread),
        json.dumps(thread, indent=1, sort_keys=True),
        "\n".join(map(json.dumps, thread)),
    ):
        assert rows(saved(tmp_path, "thread.json", content), FIELDS) == expected

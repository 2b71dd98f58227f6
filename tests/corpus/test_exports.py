"""Platforms' exports, read with no options. All people and texts are invented."""

import json

import pytest

from saving import rows, saved, summary, zipped

FIELDS = "author date text"


def test_reddit(tmp_path):
    def comment(author, body):
        return {"author": author, "body": body, "created_utc": "1620036000", "subreddit": "gardens"}

    def submission(**fields):
        return {"author": "wren", "title": "Gates", "created_utc": 1620036000, **fields}

    records = [
        comment("odile", "&gt; Is it?\n\nOil &amp; patience"),
        comment("[deleted]", "[deleted]"),
        comment("[deleted]", "Still here"),
        comment("wren", "[ Removed by Reddit ]"),
        comment("AutoModerator", "Read the rules"),
        submission(selftext="Mine sticks."),
        submission(selftext="", is_self=False),
        submission(selftext="Theirs.", crosspost_parent="t3_a"),
    ]
    path = saved(tmp_path, "RC_2021-05", "\n".join(map(json.dumps, records)))
    assert rows(path) == [("odile", "Oil & patience"), (None, "Still here"), ("wren", "Gates\n\nMine sticks.")]
    assert "2 deleted messages, 1 message by bots, 1 link, 1 repost" in summary(path)


def test_discord(tmp_path):
    def said(content, kind="Default", **author):
        who = {"id": "1", "name": "odile"} | author
        return {
            "type": kind,
            "timestamp": "2021-05-03T10:00:00+00:00",
            "isPinned": False,
            "content": content,
            "author": who,
        }

    messages = [
        said("Pinned a message.", "ChannelPinnedMessage"),
        said("Oil it\n>>> Is it\nall right?", "Reply"),
        said("Welcome", id="2", name="greeter", isBot=True),
        said("") | {"forwardedMessage": {"content": "Theirs"}},
    ]
    table = (
        "AuthorID,Author,Date,Content\n1,odile,2021-05-03T10:00:00,Oil it\n1,odile,2021-05-03,Pinned a message.\n"
    )
    for name, content in (("a.json", json.dumps({"guild": {"name": "G"}, "messages": messages})), ("a.csv", table)):
        assert rows(saved(tmp_path, name, content), FIELDS) == [("odile", "2021-05-03", "Oil it")]


def test_slack(tmp_path):
    common = {"type": "message", "ts": "1620036000.000200", "user": "U1"}
    day = [
        common | {"subtype": "channel_join", "text": "<@U1> has joined the channel"},
        common | {"text": "&gt; Is it?\n<@U2> see <https://example.org|this> &amp; that"},
        common | {"text": "Build passed", "bot_id": "B1"},
    ]
    members = {
        "users.json": [{"id": "U1", "name": "odile"}, {"id": "U2", "name": "wren"}],
        "channels.json": [{"id": "C1", "name": "general"}],
        "general/2021-05-03.json": day,
    }
    path = zipped(tmp_path, "export.zip", {name: json.dumps(content) for name, content in members.items()})
    assert rows(path, FIELDS) == [("odile", "2021-05-03", "@wren see this & that")]


@pytest.mark.parametrize("whole_account", [False, True])
def test_telegram(tmp_path, whole_account):
    def said(text, account="user1", **more):
        return {
            "type": "message",
            "date": "2021-05-03T10:00:00",
            "from": "Odile",
            "from_id": account,
            "text": text,
            **more,
        }

    chat = {
        "messages": [
            {"type": "service", "date": "2021-05-03T09:00:00", "actor_id": "user1", "text": ""},
            said([{"type": "blockquote", "text": "Is it?"}, "Oil ", {"type": "bold", "text": "now"}]),
            said("Theirs", forwarded_from=None),
            said("A namesake", "user2"),
        ]
    }
    saved(tmp_path, "result.json", json.dumps({"chats": {"list": [chat]}} if whole_account else chat))
    saved(tmp_path, "files/sent.txt", "An attachment")
    assert rows(tmp_path) == [("Odile", "Oil now"), ("Odile (user2)", "A namesake")]


def test_an_x_archive(tmp_path):
    def script(name, key, records):
        content = json.dumps([{key: record} for record in records], indent=2)
        saved(tmp_path, f"data/{name}.js", f"window.YTD.{name}.part0 = {content}")

    common = {"id_str": "7", "created_at": "Mon May 03 10:00:00 +0000 2021"}
    script("account", "account", [{"username": "odile"}])
    script("like", "like", [{"fullText": "Theirs"}])
    script(
        "tweets",
        "tweet",
        [common | {"full_text": text} for text in ("Oil &amp; wait https://t.co/a1", "RT @wren: No")],
    )
    saved(tmp_path, "Your archive.html", "<p>Welcome</p>")
    assert rows(tmp_path, FIELDS) == [("odile", "2021-05-03", "Oil & wait")]


@pytest.mark.parametrize(
    ("stamp", "placeholder"),
    [
        ("5/13/21, 2:05\u202fPM - ", "<Media omitted>"),
        ("13/05/2021, 14:05 - ", "This message was deleted"),
        ("13.05.21, 14:05 - ", "IMG-1.jpg (Datei angehängt)"),
        ("13/05/2021 à 14:05 - ", "<Médias omis>"),
        ("13/5/2021, 2:05 p.\xa0m. - ", "Se eliminó este mensaje."),
        ("13.5.2021 klo 14.05 - ", "null"),
        ("2021. 5. 13. 오후 2:05 - ", "<미디어 파일 제외됨>"),
        ("\u200e[13/05/2021, 14:05:09] ", "\u200eimage omitted"),
        ("[13.05.21, 14:05:09] ", "\u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt."),
    ],
)
def test_whatsapp(tmp_path, stamp, placeholder):
    lines = [
        'Wren changed the subject to "Re: gates"',
        "Odile: Note: oil\nand patience \u200e<This message was edited>",
        f"Wren: {placeholder}",
        "Wren: thanks",
    ]
    path = saved(tmp_path, "chat.txt", "".join(f"{stamp}{line}\n" for line in lines))
    assert rows(path, FIELDS) == [
        ("Odile", "2021-05-13", "Note: oil\nand patience"),
        ("Wren", "2021-05-13", "thanks"),
    ]

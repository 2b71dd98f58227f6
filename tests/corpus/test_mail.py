"""Only the sender's own words count, and none of them may be lost."""

from email.message import EmailMessage

import pytest

from proseprint import InputError
from proseprint.corpus.mail.replies import own_words
from saving import rows, saved, summary, texts

OWN, THEIRS = "The gate sticks again, so bring oil.", "Is the gate all right?"
WREN = "Wren Ash <wren@example.net>"
INTRODUCTIONS = [
    f"On Mon, 3 May 2021 at 10:00, {WREN} wrote:",
    f"On Mon, May 3, 2021 at 10:00 AM {WREN}\nwrote:",
    "On 03/05/2021 10:00, Wren Ash wrote:",
    f"Am 03.05.2021 um 10:00 schrieb {WREN}:",
    f"Le lun. 3 mai 2021 à 10:00, {WREN} a\nécrit\xa0:",
    f"Il giorno lun 3 mag 2021 alle ore 10:00 {WREN} ha scritto:",
    f"Op ma 3 mei 2021 om 10:00 schreef {WREN}:",
    f"pon., 3 maj 2021 o 10:00 {WREN} napisał(a):",
    f"пн, 3 мая 2021 г. в 10:00, {WREN}:",
    "-----Original Message-----\nFrom: Wren\nSent: Monday\nSubject: gate",
    f"________________________________\nVon: {WREN}\nGesendet: Montag, 3. Mai 2021 10:00\nAn: Odile\nBetreff: Tor",
    f"*De\xa0:* {WREN}\n*Envoyé\xa0:* lundi 3 mai 2021 10:00\n*À\xa0:* Odile\n*Objet\xa0:* portail",
    f"Begin forwarded message:\n\nFrom: {WREN}\nSubject: gate\nDate: 3 May 2021 at 10:00",
    f"Saatja: {WREN}\nSaadetud: 3.5.2021 10:00\nAdressaat: Odile\nTeema: värav",
    "---- Wren Ash wrote ----",
    "In a message dated 5/3/2005 10:00:00 A.M. Eastern Standard Time,\nwren@example.net writes:",
    "Wren Ash\n05/03/2001 10:00 AM\nTo: Odile Vane\ncc:\nSubject: gate",
]


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_an_earlier_message_goes_with_what_introduces_it(introduction):
    for body in (
        f"{OWN}\n\n{introduction}\n\n{THEIRS}",
        f"{OWN}\n{introduction}\n> {THEIRS}",
        f"{introduction}\n> {THEIRS}\n\n{OWN}",
    ):
        assert own_words(body)[0] == OWN


@pytest.mark.parametrize(
    "body",
    [
        f"Do: oil it.\nData: none.\n\n{OWN}",
        f"The trip:\nFrom: Harwick\nTo: Lunden\nDate: 3 May 2021\n\n{OWN}",
        f"To: everyone\nFrom: the committee\nSubject: the gate\n\n{OWN}",
        f"On the back of the card my aunt wrote:\nsummer at last.\n\n{OWN}",
        f"On 3 May 2021 at 10:00 my aunt wrote:\nsummer at last.\n\n{OWN}",
        f"First part.\n--\n{OWN}",
        f"First part.\n________\n{OWN}",
        f"{OWN}\nI sent from my iPhone all that you asked for.",
        f"Date: 3 May 2021\nSubject: the gate\nFrom: 10:00\nTo: 11:00\n\n{OWN}",
        f"Set it so:\nFrom: noreply@example.org\nSubject: anything\n\n{OWN}",
        f">50% of us agree. {OWN}",
        f">_< oh dear. {OWN}",
    ],
)
def test_words_that_only_look_like_a_quoted_message_stay(body):
    assert own_words(body) == (body, [])


@pytest.mark.parametrize(
    "ending", ["-- \nOdile Vane\nSecretary.", "--\nOdile Vane", "Sent from my iPhone", "____\nGardens mailing list"]
)
def test_a_signature_goes(ending):
    assert own_words(f"{OWN}\n\n{ending}\n") == (OWN, ["signature(s)"])


def test_answers_between_quotations_stay():
    assert own_words("Wren wrote:\n> One?\n\nYes.\n\n> Two?\n\nNo.")[0] == "Yes.\n\nNo."


def message(body, kind="text/plain", sender="odile@example.org"):
    head = f"From: {sender}\nSubject: gate\nContent-Type: {kind}\n\n".encode()
    return head + (body if isinstance(body, bytes) else body.encode())


def multipart(kind, *parts):
    body = "".join(f"--b\nContent-Type: {own}\n\n{text}\n" for own, text in parts) + "--b--\n"
    return message(body, f"multipart/{kind}; boundary=b")


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + message(OWN),
        message(OWN, sender="Vane, Odile <Odile@example.org>"),
        message(OWN, sender="odile at example.org (Odile Vane)"),
        message(OWN, sender='"wren@example.net" <odile@example.org>'),
        message(OWN.replace(" so", " \nso") + "\n> Is it \n> all right?", "text/plain; format=flowed"),
        message(OWN.replace("gate", "ga \nte"), "text/plain; format=flowed; delsp=yes"),
        message(f"<div>Wren wrote:<br></div><blockquote>{THEIRS}</blockquote><p>{OWN}</p>", "text/html"),
        message(f'<div class="gmail_quote">{OWN}</div><div class="gmail_signature">Odile</div>', "text/html"),
        multipart("alternative", ("text/plain", " "), ("text/html", f"<p>{OWN}</p>")),
        multipart("mixed", ("text/html", OWN), ("text/plain", "____\nA footer"), ("message/rfc822", f"\n{THEIRS}")),
    ],
)
def test_a_message_gives_its_senders_address_and_words(tmp_path, content):
    assert rows(saved(tmp_path, "a.eml", content)) == [("odile@example.org", OWN)]


def test_text_on_both_sides_of_a_picture_counts(tmp_path):
    content = multipart("mixed", ("text/plain", "See:"), ("image/png", "AAAA"), ("text/plain", OWN))
    assert texts(saved(tmp_path, "a.eml", content)) == [f"See:\n{OWN}"]


@pytest.mark.parametrize(
    ("label", "text", "encoding"),
    [
        ("gb2312", "請問幾點", "gbk"),
        ("iso-8859-8-i", "השער", "iso-8859-8"),
        ("ks_c_5601-1987", "똠방", "cp949"),
        ("iso-8859-1", "“déjà”", "cp1252"),
        ("iso-8859-1", "déjà", "utf-8"),
        ("unknown-8bit", "déjà", "utf-8"),
    ],
)
def test_a_charset_is_taken_as_mail_programs_mean_it(tmp_path, label, text, encoding):
    assert texts(saved(tmp_path, "a.eml", message(text.encode(encoding), f"text/plain; charset={label}"))) == [text]


@pytest.mark.parametrize(
    "separator", ["From x Mon May  3 10:00:00 2004", "From ", "From - Mon May 03 10:00:00 2004"]
)
@pytest.mark.parametrize("name", ["a.mbox", "Sent"])
def test_an_mbox_gives_a_post_a_message(tmp_path, separator, name):
    body = "One.\n\nFrom Monday we open at 10:30.\nNote: oil.\n>From here on, no."
    content = b"".join(f"{separator}\n".encode() + message(text) + b"\n\n" for text in (body, "Two."))
    assert texts(saved(tmp_path, name, content)) == [body.replace(">", ""), "Two."]


def test_attachments_are_left_out(tmp_path):
    mail = EmailMessage()
    mail["From"], mail["Message-ID"] = "odile@example.org", "<1@example.org>"
    mail.set_content("Déjà vu.", charset="latin-1", cte="quoted-printable")
    mail.add_attachment(THEIRS)
    assert rows(saved(tmp_path, "a.mbox", f"From \n{mail}"), "id text") == [("1@example.org", "Déjà vu.")]


def test_one_message_in_another_encoding_neither_costs_nor_garbles_the_rest(tmp_path):
    content = b"".join(b"From \n" + message("déjà".encode(encoding)) + b"\n" for encoding in ("cp1252", "utf-8"))
    path = saved(tmp_path, "a.mbox", content)
    assert texts(path) == ["déjà"]
    assert "Skipped 1 message whose encoding must be named with --encoding" in summary(path)
    assert texts(path, encoding="cp1252") == ["déjà", "déjà"]


def test_a_suspects_folder_names_the_author_and_a_maildir_does_not(tmp_path):
    saved(tmp_path, "Suspect/a.eml", message("One."))
    saved(tmp_path, "mail/.Sent/cur/1620036000.M1P2.host:2,S", message("Two."))
    assert rows(tmp_path) == [("Suspect", "One."), ("odile@example.org", "Two.")]


def test_a_message_past_the_limit_is_refused_unread(tmp_path):
    with saved(tmp_path, "a.eml", b"").open("wb") as stream:
        stream.truncate(210 * 10**6)
    with pytest.raises(InputError, match="over 200,000,000 bytes"):
        texts(tmp_path / "a.eml")

"""Reading a compressed Reddit dump, beside only unpacking it and parsing each line."""

import json
from itertools import count, cycle
from pathlib import Path

from commands import PROSEPRINT
from harness import Inputs, measure, measure_command, report
from proseprint.corpus.compression import zstd

PACKED_BYTES, LONGEST, ACCOUNTS = 10**9, 600, 1_000_000
# The other fields of a comment in the dumps of 2019.
EMPTY = """approved_at_utc author_flair_background_color author_flair_css_class author_flair_template_id
author_flair_text author_flair_text_color banned_at_utc collapsed_reason distinguished removal_reason"""
FALSE = "author_patreon_flair can_mod_post collapsed edited is_submitter locked no_follow quarantined stickied"
OTHERS = {
    **dict.fromkeys(EMPTY.split()),
    **dict.fromkeys(FALSE.split(), False),
    **{"all_awardings": [], "gildings": {}, "score": 3, "gilded": 0, "controversiality": 0},
    **{"subreddit": "allotments", "subreddit_id": "t5_2qh1i", "subreddit_type": "public"},
}


def write_dump(texts: list[str], path: Path) -> None:
    """Blog posts, cut short, as comments. One in twenty is deleted."""
    bodies, others = [json.dumps(text[:LONGEST]) for text in texts], json.dumps(OTHERS)[1:]
    with path.open("wb") as packed, zstd.open(packed, "wt", level=1) as stream:
        for number, body in zip(count(), cycle(bodies)):
            if number % 1000 == 0 and packed.tell() > PACKED_BYTES:
                break
            body, thread = body if number % 20 else '"[deleted]"', f"t3_{number // 30:x}"
            stream.write(
                f'{{"author": "user{number * 7919 % ACCOUNTS}", "body": {body}, "id": "{number:x}", '
                f'"created_utc": {1_546_300_800 + number // 3}, "link_id": "{thread}", "parent_id": "{thread}", '
                f'"permalink": "/r/allotments/comments/{thread}/{number:x}/", {others}\n'
            )


def read_dump(inputs: Inputs) -> None:
    path, output = inputs.scratch / f"comments-{PACKED_BYTES}.zst", inputs.scratch / "comments.parquet"
    if not path.exists():
        write_dump(inputs.posts("ds4")["text"].tolist(), path)

    def parse() -> int:
        with zstd.open(path, "rt", encoding="utf-8") as lines:
            return sum(bool(json.loads(line)) for line in lines)

    ours, floor = measure_command(*PROSEPRINT, "read", path, "-o", output), measure(parse)
    output.unlink()
    report(
        "`read` of a Reddit dump, to Parquet", "only unpack and parse", ours, floor, f"{floor.answer:,} comments"
    )

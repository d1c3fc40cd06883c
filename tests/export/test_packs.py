import json

from widgets.export.packs import pack_texts


def test_packed_texts_store_each_line_once_and_keep_every_character():
    texts = {"a.html": "<nav>\né\r\n<nav>\nend", "b.html": "<nav>\n\u2028\n", "empty.css": ""}
    pack = json.loads(pack_texts(texts))
    lines = pack["lines"]
    assert lines.count("<nav>\n") == 1
    assert {path: "".join(lines[i] for i in each) for path, each in pack["files"].items()} == texts

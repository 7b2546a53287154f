from tools import web_types


def test_the_committed_types_match_the_schemas():
    committed = web_types.TARGET.read_text(encoding="utf-8")

    assert committed == web_types.typescript(), "Run: python tools/web_types.py"

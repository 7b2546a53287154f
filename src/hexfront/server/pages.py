"""The start page and the table's built files."""

import mimetypes
from html import escape
from pathlib import Path

from litestar import MediaType, Response, Router, get
from litestar.static_files import create_static_files_router

from hexfront.core.registry import all_rules

STATIC = Path(__file__).parent / "static"
UNBUILT = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>hexfront</title></head><body>
<p>The table has not been built. Start hexfront with <code>python play.py</code>, which builds it.</p>
</body></html>"""


@get("/", media_type=MediaType.HTML)
async def start_page() -> Response[str]:
    index = STATIC / "index.html"
    page = index.read_text(encoding="utf-8") if index.exists() else UNBUILT
    games = "".join(f"<li>{escape(rules.title)}</li>" for rules in all_rules().values())
    plain = f"<noscript><h1>hexfront</h1><p>Turn on JavaScript to play:</p><ul>{games}</ul></noscript>"
    return Response(page.replace("</body>", f"{plain}</body>"), headers={"Cache-Control": "no-cache"})


def page_routes() -> Router:
    # Python takes these from the Windows registry, where they are often wrong, and browsers then refuse them.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    return Router("/", route_handlers=[start_page, create_static_files_router("/", directories=[STATIC])])

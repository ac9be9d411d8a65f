"""The manifest and the service worker, which make the site installable and work offline."""

import hashlib
import json
import re
from collections.abc import Mapping

from pagador.site.context import Site
from pagador.site.page import File
from pagador.site.templating import STATIC

WORKER = "service-worker.js"
_BLANK_BUILD = '{ version: "", precached: [], bundles: [] }'

# Heavy, and of use to few pages: the search index, and each file or folder in datos/.
_BUNDLE = re.compile(r"pagefind/|datos/[^/]+")


def manifest(site: Site) -> File:
    words = site.text["site"]
    icons = [
        {"src": f"static/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    return File.json(
        "manifest.webmanifest",
        {
            "name": words["name"],
            "description": words["home"]["description"],
            "lang": words["locale"],
            "start_url": "./",
            "display": "standalone",
            "background_color": "#faf7f0",
            "theme_color": "#17503f",
            "icons": icons,
        },
    )


def service_worker(files: Mapping[str, bytes]) -> bytes:
    """The worker, holding this build's version. Browsers replace it when any byte differs."""
    version = hashlib.sha256()
    precached = []
    bundles: dict[str, list[str]] = {}
    for name in sorted(files):
        version.update(name.encode() + hashlib.sha256(files[name]).digest())
        address = "./" + name.removesuffix("index.html")
        if bundle := _BUNDLE.match(name):
            bundles.setdefault(bundle[0], []).append(address)
        else:
            precached.append(address)
    build = {"version": version.hexdigest(), "precached": precached, "bundles": [*bundles.values()]}
    code = (STATIC / WORKER).read_text(encoding="utf-8")
    return code.replace(_BLANK_BUILD, json.dumps(build)).encode()

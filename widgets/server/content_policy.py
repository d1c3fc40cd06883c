"""The Content-Security-Policy header. No page may load anything from another host."""

from base64 import b64encode
from hashlib import sha256

from widgets.pages.rendered_chapter import RenderedChapter

_BASE_DIRECTIVES = {
    "default-src": "'self'",
    "img-src": "'self' data: blob:",
    "style-src-attr": "'unsafe-inline'",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'self'",
}
_OUTPUT_DIRECTIVES = {
    "style-src": "'self' 'unsafe-inline'",
    "font-src": "'self' data:",
    "media-src": "'self' data: blob:",
}


def build_content_policy(rendered: RenderedChapter | None = None, live: bool = False) -> str:
    """Return a policy that allows only the inline scripts of `rendered`, each by its hash."""
    policy, scripts = dict(_BASE_DIRECTIVES), rendered.scripts if rendered else ()
    if live or (rendered and rendered.has_foreign_content):
        policy |= _OUTPUT_DIRECTIVES
    if live or scripts:
        # Voila's script compiles code, and anywidget imports its module as a blob.
        sources = [
            "'self'",
            "'unsafe-eval'",
            "blob:",
            "'unsafe-hashes'",
            *map(_format_hash_source, scripts),
        ]
        policy["script-src"] = " ".join(sources)
    return "; ".join(f"{name} {sources}" for name, sources in policy.items())


def _format_hash_source(script: str) -> str:
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"

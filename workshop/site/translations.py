"""Compiles workshop/locale into the user's cache, so that no build step stands between an edit and a page."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from filelock import FileLock

from workshop.site import paths

SOURCES = paths.SITE.parent / "locale"
SCRIPTS = paths.ASSETS / "static" / "js"
CHECKSUM = "checksum"
# Where OpenCC picks a programmer's term for an everyday one, or splits the words wrongly.
CORRECTIONS = {
    "全域性引數": "全域參數",
    "引數": "參數",
    "型別": "類型",
    "釋出": "發布",
    "發佈": "發布",
    "併發布": "並發布",
    "許可權": "權限",
    "映象": "鏡像",
    "畫素": "像素",
    "遠端": "遠程",
    "點選": "點擊",
    "隻影": "只影",
    "複制": "複製",
    "登出的": "註銷的",
    "賬": "帳",
}


def compiled_folder() -> Path:
    """Babel and OpenCC are slow to import, so only a run that finds no whole compiled copy pays for them."""
    folder = (
        paths.CACHE / "locale" / paths.fingerprint([Path(__file__), *SOURCES.rglob("*.po"), *SCRIPTS.rglob("*.js")])
    )
    if not _is_whole(folder):
        with FileLock(folder.with_suffix(".lock")):
            if not _is_whole(folder):  # Another process may have come first.
                _compile_all(folder)
    return folder


def _checksum(folder: Path) -> bytes:
    return paths.fingerprint(folder.rglob("*.mo")).encode()


def _is_whole(folder: Path) -> bool:
    return (folder / CHECKSUM).exists() and (folder / CHECKSUM).read_bytes() == _checksum(folder)


def _compile_all(folder: Path) -> None:
    from opencc import OpenCC

    in_scripts = {text for script in SCRIPTS.rglob("*.js") for text in script_messages(script)}
    _compile("zh_Hans", folder / "zh_Hans", in_scripts)
    _compile("zh_Hans", folder / "zh_Hant", in_scripts, partial(_traditional, OpenCC("s2twp").convert))
    _compile("nl", folder / "nl", in_scripts)
    (folder / CHECKSUM).write_bytes(_checksum(folder))


def _traditional(convert: Callable[[str], str], text: str) -> str:
    text = convert(text)
    for wrong, right in CORRECTIONS.items():
        text = text.replace(wrong, right)
    return text


def script_messages(script: Path) -> Iterator[str]:
    from babel.messages.extract import extract_from_file

    options = {"template_string": True, "parse_template_string": True}
    for _line, text, *_rest in extract_from_file("javascript", script, options=options):
        yield text if isinstance(text, str) else text[0]


def _compile(language: str, target: Path, in_scripts: set[str], convert: Callable[[str], str] = str) -> None:
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    pages, scripts = Catalog(target.name, fuzzy=False), Catalog(target.name, fuzzy=False)
    for file in sorted((SOURCES / language).glob("*.po")):
        with file.open("rb") as source:
            for message in read_po(source, locale=language):
                if not message.id or not message.string:
                    continue
                text = message.string
                text = convert(text) if isinstance(text, str) else [convert(form) for form in text]
                singular = message.id if isinstance(message.id, str) else message.id[0]
                for catalog in (pages, scripts) if singular in in_scripts else (pages,):
                    catalog.add(message.id, text, context=message.context)
    (target / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    for domain, catalog in (("django", pages), ("djangojs", scripts)):
        with (target / "LC_MESSAGES" / f"{domain}.mo").open("wb") as output:
            write_mo(output, catalog)

"""Compiles /job/packages to bytecode in place, because a browser would take seconds.

Runs in Pyodide, whose bytecode no other Python can write. If /job/libraries exists, the packages
are the book's, and the worker's caches are filled too. Otherwise they are the libraries, the
standard library is compiled too, and /job/excluded-modules.txt lists the modules left out of both.
"""

import ast
import marshal
import shutil
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

JOB_DIRECTORY = Path("/job")
WORKER_ROOT = Path("/book")

# Checked by the export's tests, which compare the worker's replies with the server's.
EXCLUDED_PREFIXES = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pylong", "_pyrepl", "argparse", "bdb", "cProfile"),
    *("cmd", "concurrent/interpreters", "configparser", "dbm", "doctest", "ftplib"),
    *("imaplib", "mailbox", "modulefinder", "multiprocessing", "optparse", "pdb", "pickletools"),
    *("plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib", "socketserver", "sqlite3"),
    *("symtable", "tomllib", "trace.", "unittest", "wave", "wsgiref", "xml/dom", "xml/etree"),
    *("xmlrpc", "encodings/cp", "encodings/iso", "encodings/mac", "encodings/koi"),
    # Command-line tools, and access to terminals and archives.
    *("__hello__", "__phello__", "compileall", "ctypes/macholib", "filecmp", "fileinput"),
    *("getopt", "getpass", "pty", "py_compile", "pyclbr", "shelve", "tabnanny", "tarfile"),
    *("tracemalloc", "tty", "zipapp", "asyncio/__main__", "asyncio/tools", "sysconfig/__main__"),
    # Servers, processes and other platforms.
    *("asyncio/proactor", "asyncio/windows", "concurrent/futures/interpreter", "http/cookie"),
    *("concurrent/futures/process", "http/server", "logging/config", "logging/handlers"),
    *("mimetypes", "netrc", "urllib/robotparser"),
    # segno imports xml.sax.saxutils, hence urllib.request, hence the rest of http and email.
    *("email/_header_value_parser", "email/contentmanager", "email/generator", "email/mime"),
    *("email/headerregistry", "email/policy", "xml/parsers", "xml/sax/expatreader"),
    # The interpreter has frozen copies.
    *("importlib/_bootstrap", "zipimport"),
    # Optional parts of the libraries.
    *("annotated_types/test_cases", "jinja2/ext", "jinja2/nativetypes", "pydantic/mypy"),
    *("pydantic/experimental/pipeline", "rapidfuzz/__pyinstaller", "segno/cli", "segno/helpers"),
)
INCLUDED_PREFIXES = ("encodings/cp437", "encodings/cp1252", "encodings/iso8859_1.")


def compile_to_pyc(source: bytes, name: str) -> bytes:
    # The book keeps its docstrings and assertions, as on a server: a rule's summary is a docstring.
    is_book = name.startswith(("rulebook/", "widgets/"))
    module = strip_function_annotations(ast.parse(source, name)) if is_book else source
    code = compile(module, name, "exec", dont_inherit=True, optimize=0 if is_book else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def strip_function_annotations(module: ast.Module) -> ast.Module:
    """Remove the annotations of each function, which compile to a code object of their own.

    A function with a parameter `table` keeps them: it may be a rule or a move, whose annotations
    define its inputs. Class annotations, which define fields, are kept too.
    """
    for function in (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
        parameters = [node for node in ast.walk(function.args) if isinstance(node, ast.arg)]
        if all(parameter.arg != "table" for parameter in parameters):
            function.returns = None
            for parameter in parameters:
                parameter.annotation = None
    return module


def is_excluded(name: str) -> bool:
    return name.startswith(EXCLUDED_PREFIXES) and not name.startswith(INCLUDED_PREFIXES)


def write_excluded_modules(names: list[str]) -> None:
    modules = [
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in names
        if name.endswith(".py") and is_excluded(name)
    ]
    (JOB_DIRECTORY / "excluded-modules.txt").write_text("\n".join(modules))


def list_source_files(directory: Path) -> list[str]:
    with ZipFile(sys.path[1]) as standard_library:
        library_names = [str(file.relative_to(directory)) for file in directory.rglob("*.py")]
        return [*standard_library.namelist(), *library_names]


def compile_standard_library(target: Path) -> None:
    with ZipFile(sys.path[1]) as sources, ZipFile(target, "w") as compiled:
        for entry in sources.infolist():
            name = entry.filename
            if name.endswith(".py") and not is_excluded(name):
                source = sources.read(name)
                entry.filename, entry.compress_type = f"{name}c", 0
                compiled.writestr(entry, compile_to_pyc(source, name))


def compile_packages(directory: Path) -> None:
    for file in list(directory.rglob("*.py")):
        name = str(file.relative_to(directory))
        if not is_excluded(name):
            file.with_suffix(".pyc").write_bytes(compile_to_pyc(file.read_bytes(), name))
        file.unlink()


def fill_caches() -> None:
    """Fill the caches under `WORKER_ROOT`, because templates are cached by their path."""
    for directory in ("libraries", "packages"):
        shutil.copytree(JOB_DIRECTORY / directory, WORKER_ROOT, dirs_exist_ok=True)
    sys.path.insert(0, str(WORKER_ROOT))
    import_module("widgets.export.worker").fill_caches()
    shutil.copytree(WORKER_ROOT / "caches", JOB_DIRECTORY / "packages" / "caches")


if (JOB_DIRECTORY / "libraries").exists():
    compile_packages(JOB_DIRECTORY / "packages")
    fill_caches()
else:
    write_excluded_modules(list_source_files(JOB_DIRECTORY / "packages"))
    compile_packages(JOB_DIRECTORY / "packages")
    compile_standard_library(JOB_DIRECTORY / "stdlib.zip")

import ast

from pickworth.files import PACKAGE


def borrowed_by_compiled_code(source):
    """Names from the library's other files that a compiled function, or a constant, rests on."""
    tree = ast.parse(source)
    imported = {
        alias.asname or alias.name
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pickworth")
        if node.module != "pickworth.core.compiled"
        for alias in node.names
    }
    frozen = [node for node in tree.body if isinstance(node, ast.Assign)]
    for node in tree.body:
        marks = " ".join(map(ast.unparse, getattr(node, "decorator_list", ())))
        if "njit" in marks or "compiled" in marks:
            frozen += node.body
    return imported & {getattr(part, "id", None) for node in frozen for part in ast.walk(node)}


def test_compiled_code_takes_nothing_from_another_file():
    """Numba's cache would keep the old value after an edit to that file."""
    stale = "from pickworth.a import WEEKS\n@njit(cache=True)\ndef f(): return WEEKS"
    assert borrowed_by_compiled_code(stale) == {"WEEKS"}
    sources = {file: file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py")}
    compiled = {
        file: text for file, text in sources.items() if "@njit" in text or "@compiled" in text
    }
    assert compiled
    for file, text in compiled.items():
        assert not borrowed_by_compiled_code(text), file

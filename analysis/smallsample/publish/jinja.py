"""Jinja, with what a site does millions of times compiled to run without a call.

`tests/publish/test_jinja.py` holds it to the output of Jinja as it ships.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

from smallsample.project.site import Site, code_version

as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)
"""`Markup(text)` for a string, without its checks."""
escape_text = lru_cache(maxsize=2**16)(escape)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape_other, escape_text, macro_for as Macro")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """Call directly: no function that templates are given asks for their context."""
        self.write("(")
        self.visit(node.node, frame)
        if node.kwargs or node.dyn_args or node.dyn_kwargs or forward_caller:
            self.write(")(*()")
            self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        else:
            self.write(")(")
            for argument in node.args:
                self.visit(argument, frame)
                self.write(", ")
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        """A mapping's keys come before its methods."""
        name = repr(node.attr)
        self.write(f"(it[{name}] if type(it := ")
        self.visit(node.node, frame)
        self.write(f") is dict and {name} in it else environment.getattr(it, {name}))")

    def visit_Test(self, node: nodes.Test, frame: Frame) -> None:  # noqa: N802
        if node.name == "none":
            self.write("(")
            self.visit(node.node, frame)
            self.write(" is None)")
        else:
            super().visit_Test(node, frame)

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        if _only_escapes(frame, finalize):
            self.write("(it if type(it := ")
        else:
            super()._output_child_pre(node, frame, finalize)

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        if _only_escapes(frame, finalize):
            self.write(") is Markup else escape_text(it) if type(it) is str else escape_other(it))")
        else:
            super()._output_child_post(node, frame, finalize)


def _only_escapes(frame: Frame, finalize: Any) -> bool:
    return frame.eval_ctx.autoescape and not frame.eval_ctx.volatile and finalize.src is None


def escape_other(value: object) -> str:
    return str(value) if type(value) in (int, float) else escape(value)


def macro_for(
    environment: Environment, body: Callable[..., str], *traits: Any
) -> Callable[..., str]:
    """A macro that skips Jinja's matching of arguments where they are only given in order."""
    macro = Macro(environment, body, *traits)
    if macro.caller or macro.catch_kwargs or macro.catch_varargs or not traits[-1]:
        return macro
    count = len(macro.arguments)
    defaults = (missing,) * count

    def call(*given: object, **named: object) -> str:
        if named or len(given) > count:
            return macro(*given, **named)
        return as_markup(body(*given, *defaults[len(given) :]))

    return call


class Templates(Environment):
    code_generator_class = _Compiler


class CompiledTemplates(FileSystemBytecodeCache):
    """By language, as Jinja formats a constant when it compiles it."""

    def __init__(self, site: Site, language: str) -> None:
        folder = site.cache.root / "templates" / language
        folder.mkdir(parents=True, exist_ok=True)
        super().__init__(str(folder))

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(code_version() + source)

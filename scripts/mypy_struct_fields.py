"""A mypy plugin that holds the keywords of a struct's update to that struct's fields.

Python's types cannot say "any of these fields", so `play.change(name, wonds=1)` and
`replace(character, wonds=1)` would otherwise fail only when they are run.
"""

from collections.abc import Callable
from functools import partial

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import CallableType, Instance, Type, TypeVarType, get_proper_type

_WRITES = {
    "tablehand.core.play.Play.change": 0,
    "tablehand.core.play.Play.change_table": 1,
    "tablehand.core.play.Play.mark": 4,
}
"""Each method, with the place among `Play`'s type arguments of the struct that it updates."""


def _taking_fields(signature: CallableType, struct: Type) -> CallableType:
    """`signature` with its last argument, `**fields`, spelled out."""
    struct = get_proper_type(struct)
    if isinstance(struct, TypeVarType):
        struct = get_proper_type(struct.upper_bound)
    if not isinstance(struct, Instance):
        return signature
    fields = {
        field["name"]: expand_type_by_instance(
            base[field["name"]].type, map_instance_to_supertype(struct, base)
        )
        for base in reversed(struct.type.mro)
        for field in base.metadata.get("dataclass", {}).get("attributes", ())
        if field["name"] in base.names and base[field["name"]].type
    }
    if not fields:
        return signature
    return signature.copy_modified(
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
        arg_names=[*signature.arg_names[:-1], *fields],
    )


def _is_unpacked(context: FunctionSigContext | MethodSigContext) -> bool:
    """With `**values`, the keys are not known until the line is run."""
    return ARG_STAR2 in getattr(context.context, "arg_kinds", ())


def _write(place: int, context: MethodSigContext) -> CallableType:
    if _is_unpacked(context) or not isinstance(context.type, Instance):
        return context.default_signature
    return _taking_fields(context.default_signature, context.type.args[place])


def _replace(context: FunctionSigContext) -> CallableType:
    if _is_unpacked(context):
        return context.default_signature
    struct = context.api.get_expression_type(context.args[0][0])
    return _taking_fields(context.default_signature, struct)


class StructFields(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], CallableType] | None:
        return partial(_write, _WRITES[fullname]) if fullname in _WRITES else None

    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], CallableType] | None:
        return _replace if fullname == "msgspec.structs.replace" else None


def plugin(version: str) -> type[Plugin]:
    return StructFields

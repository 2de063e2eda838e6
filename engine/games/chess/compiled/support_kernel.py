"""What the kernel needs from Numba: records that cost nothing to pass, and bit instructions."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core.typing import templates

from engine.games.chess.compiled.layout import BOARD, ENTRY, WORK

Function = TypeVar("Function", bound=Callable[..., Any])
Board = Any
Work = Any
Entry = Any

_api: Any = extending
_types: Any = types
_templates: Any = templates
_instruction: Callable[[Callable[..., Any]], Callable[..., Any]] = _api.intrinsic
_bit_instruction: Callable[[Callable[..., Any]], Callable[..., int]] = _api.intrinsic
_int, _WORD = types.int64, ir.IntType(64)
_LAYOUTS: dict[str, Any] = {"board": BOARD, "work": WORK, "entry": ENTRY}
# Wrappers for calls from Python and C are a large part of the time to compile.
_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Unlike `njit`, this does not compile it again for each constant that it is passed."""
    return cast(Function, _api.register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    return cast(Function, _api.register_jitable(forceinline=True, **_OPTIONS)(function))


def recursive(function: Function) -> Function:
    """It must never pass itself a constant, which can crash a process that loads the cache."""
    return cast(Function, cast(Any, numba.njit)(**_OPTIONS)(function))


class _Record(types.Type):
    """A bare pointer to one of the layouts. Numba's own records hold arrays, which take longer to
    compile and check every index for being negative."""

    def field(self, name: str) -> tuple[bool, int]:
        """Whether it is an array, and its offset in words."""
        kind, offset = _LAYOUTS[self.name].fields[name]
        return bool(kind.shape), offset // 8


@_api.register_model(_Record)
class _Pointer(_api.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, record: _Record) -> None:
        super().__init__(manager, record, _WORD.as_pointer())


@_templates.infer_getattr
class _Fields(_templates.AttributeTemplate):  # type: ignore[misc]
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:
        return _types.CPointer(_int) if record.field(name)[0] else _int


def _read(_context: Any, builder: Any, record: _Record, pointer: Any, name: str) -> Any:
    is_array, offset = record.field(name)
    address = builder.gep(pointer, [_WORD(offset)])
    return address if is_array else builder.load(address)


def _write(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    record, given = signature.args
    address = builder.gep(args[0], [_WORD(record.field(name)[1])])
    builder.store(context.cast(builder, args[1], given, _int), address)


_api.lower_getattr_generic(_Record)(_read)
_api.lower_setattr_generic(_Record)(_write)


def _first_record(name: str) -> Callable[..., Any]:
    def first(_typing: Any, words: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return context.make_array(words)(context, builder, args[0]).data

        return cast(Any, _Record)(name)(words), generate

    return _instruction(first)


first_board, first_work, first_entry = map(_first_record, _LAYOUTS)


@_instruction
def neighbour(_typing: Any, record: Any, _places: Any) -> Any:
    """The record so many places further on in its array."""
    size = _WORD(_LAYOUTS[record.name].itemsize // 8)
    return record(record, _int), lambda _c, b, _s, args: b.gep(args[0], [b.mul(args[1], size)])


@_bit_instruction
def count(_typing: Any, _bits: Any) -> Any:
    return _int(_int), lambda _c, builder, _s, args: builder.ctpop(args[0])


@_bit_instruction
def lowest(_typing: Any, _bits: Any) -> Any:
    """The lowest square of a bitboard that is not empty."""
    return _int(_int), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(1))


@_bit_instruction
def highest(_typing: Any, _bits: Any) -> Any:
    """The highest square of a bitboard that is not empty."""
    return _int(_int), lambda _c, b, _s, args: b.sub(_WORD(63), b.ctlz(args[0], ir.IntType(1)(1)))


@_bit_instruction
def shifted_down(_typing: Any, _bits: Any, _places: Any) -> Any:
    """Like >>, which would copy a piece on h8 to every square that it passed."""
    return _int(_int, _int), lambda _c, builder, _s, args: builder.lshr(*args)

"""Makes awkward tensors whose values every rank can work out, and checks results against them."""

import functools
import zlib
from collections.abc import Callable, Iterable

import torch

from .job import Job

FLOATS = (torch.float16, torch.bfloat16, torch.float32, torch.float64)
INTEGERS = (torch.int8, torch.uint8, torch.int32, torch.int64)
COMPLEX = (torch.complex64, torch.complex128)
DTYPES = (*FLOATS, *INTEGERS, *COMPLEX, torch.bool)
# As float32 this is over 3 MiB, and neither 2 nor 3 ranks share it evenly.
LARGE = 786_433
# No value or sum of values is this, so it shows what a call has not written.
FILLER = 77


def assert_equal(actual: torch.Tensor, expected: torch.Tensor) -> None:
    torch.testing.assert_close(actual.detach(), expected, rtol=0, atol=0)


class Tensors:
    """A source of tensors of one dtype, shape and layout."""

    def __init__(
        self,
        dtype: torch.dtype = torch.float32,
        shape: tuple[int, ...] = (5, 7),
        layout: str = "contiguous",
    ) -> None:
        self.dtype, self.shape, self.layout = dtype, shape, layout
        self._gaps = []

    def __repr__(self) -> str:
        return f"{self.layout} {self.dtype} tensors of shape {self.shape}"

    def values(self, *key: int) -> torch.Tensor:
        """Gives the values for a key. They are small, so sums and products are exact."""
        generator = torch.Generator().manual_seed(zlib.crc32(repr(key).encode()))
        low, high = (-5, 6) if self.dtype.is_signed else (0, 2 if self.dtype == torch.bool else 6)

        def draw() -> torch.Tensor:
            return torch.randint(low, high, self.shape, generator=generator).to(self.dtype)

        return draw() + 1j * draw() if self.dtype.is_complex else draw()

    def total(self, ranks: Iterable[int], *key: int) -> torch.Tensor:
        return functools.reduce(torch.add, (self.values(rank, *key) for rank in ranks))

    def input(self, *key: int) -> torch.Tensor:
        return self.arrange(self.values(*key))

    def output(self) -> torch.Tensor:
        return self.arrange(self._filled(self.shape))

    def joined(self, parts: Iterable[torch.Tensor]) -> torch.Tensor:
        """Concatenates along the first dimension, which a scalar gains."""
        return torch.cat([torch.atleast_1d(part) for part in parts])

    def joined_output(self, count: int) -> torch.Tensor:
        return self.arrange(self.joined([self._filled(self.shape)] * count))

    def arrange(self, values: torch.Tensor) -> torch.Tensor:
        """Copies values into a tensor of this layout."""
        match self.layout:
            case "contiguous":
                return values.clone()
            case "requires_grad":
                return values.clone().requires_grad_()
            case "transposed":
                return values.mT.contiguous().mT
            case "strided":
                storage = self._filled((*values.shape, 2))
                self._gaps.append(storage[..., 0])
                return storage[..., 1].copy_(values)
            case "offset":
                storage = self._filled((values.numel() + 2,))
                self._gaps += [storage[:1], storage[-1:]]
                return storage[1:-1].view(values.shape).copy_(values)
        raise ValueError(self.layout)

    def assert_gaps_untouched(self) -> None:
        while self._gaps:
            gap = self._gaps.pop()
            assert_equal(gap, self._filled(gap.shape))

    def _filled(self, shape: tuple[int, ...]) -> torch.Tensor:
        return torch.full(shape, FILLER).to(self.dtype)


VARIANTS = {
    "dtypes": [Tensors(dtype) for dtype in DTYPES],
    "transposed": [Tensors(layout="transposed"), Tensors(torch.complex64, layout="transposed")],
    "strided": [Tensors(layout="strided"), Tensors(torch.bfloat16, (9,), "strided")],
    "offset": [Tensors(layout="offset"), Tensors(torch.int8, layout="offset")],
    "requires_grad": [Tensors(layout="requires_grad")],
    "empty": [Tensors(shape=(0,)), Tensors(shape=(3, 0))],
    "scalar": [Tensors(shape=()), Tensors(torch.int64, ())],
    "large": [Tensors(shape=(LARGE,)), Tensors(torch.float16, (LARGE // 5 + 1,), "strided")],
}


def for_each(sources: list[Tensors], check: Callable[[Job, Tensors], None], job: Job) -> None:
    for tensors in sources:
        try:
            check(job, tensors)
            tensors.assert_gaps_untouched()
        except Exception as error:
            error.add_note(f"This was with {tensors}.")
            raise

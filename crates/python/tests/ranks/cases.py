"""Lists every case by name. A case is a function of a `Job`, and all ranks call it together."""

from . import collectives, failures, groups, messages, overlap, reductions, symmetric, training

CASES = {
    f"{module.__name__.rpartition('.')[2]}.{name.removeprefix('case_')}": function
    for module in (reductions, messages, overlap, groups, symmetric, training, failures)
    for name, function in vars(module).items()
    if name.startswith("case_")
}
CASES = {f"collectives.{name}": function for name, function in collectives.cases()} | CASES

"""See scripts/shader-report."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

from cuda import compile_as_cuda
from listings import Listing, NotCompiled, Work, read_amd, read_intel, read_nouveau, read_ptxas

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Compiler:
    title: str
    driver: str
    read: Callable[[str], Listing]
    variables: dict[str, str] = field(default_factory=dict)


COMPILERS = {
    "aco": Compiler("RX 6800, ACO", "navi21", read_amd, {"AMD_DEBUG": "cs,ps,asm,stats,useaco"}),
    "llvm": Compiler("RX 6800, LLVM", "navi21", read_amd, {"AMD_DEBUG": "cs,ps,asm,stats"}),
    "rdna3": Compiler("RX 7900, ACO", "navi31", read_amd, {"AMD_DEBUG": "cs,ps,asm,stats,useaco"}),
    "xe": Compiler("Iris Xe", "tgl", read_intel, {"INTEL_DEBUG": "cs,fs"}),
    "arc": Compiler("Arc", "dg2", read_intel, {"INTEL_DEBUG": "cs,fs"}),
    "nouveau": Compiler("nouveau, Turing", "turing", read_nouveau),
    "ptxas": Compiler("ptxas, sm_89", "turing", read_ptxas),
}


@dataclass(frozen=True)
class Kernel:
    """As tests/programs/compile_kernels.cpp describes it."""

    name: str
    depth: int
    variant: str
    words_kept: float
    defines: Optional[str] = None

    def for_each_word(self, work: Work) -> float:
        # Only a compute shader has a loop.
        turns = self.depth if self.defines else 1
        return (turns * work.each_generation + work.once) / self.depth / self.words_kept


def logs_of(compiler: Compiler) -> list[tuple[Kernel, str]]:
    as_cuda = compiler.read is read_ptxas
    command = [ROOT / "scripts/with-mesa", compiler.driver, ROOT / "build/lifescope_compile_kernels"]
    result = subprocess.run(
        [*map(str, command), *(["nvidia"] if as_cuda else [])],
        env={**os.environ, **compiler.variables, "MESA_SHADER_CACHE_DISABLE": "true"},
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        check=False,
    )
    parts = [part.partition("\n") for part in result.stderr.split("\nKERNEL ")[1:]]
    if result.returncode != 0 or not parts:
        sys.exit(f"{compiler.title} failed:\n{result.stderr[-2000:]}")
    logs = [(Kernel(**json.loads(facts)), log) for facts, _, log in parts]
    if not as_cuda:
        return logs
    kernels = [kernel for kernel, _ in logs if kernel.defines]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(zip(kernels, pool.map(lambda kernel: compile_as_cuda(kernel.defines or ""), kernels)))


def print_rows(compiler: Compiler) -> int:
    """A row for each kernel, with its operations under each rule. Returns the spills."""
    rows: dict[str, dict[str, tuple[Kernel, Listing]]] = {}
    for kernel, log in logs_of(compiler):
        try:
            rows.setdefault(kernel.name, {})[kernel.variant] = kernel, compiler.read(log)
        except NotCompiled as failure:
            sys.exit(f"{compiler.title} did not compile {kernel.name}, {kernel.variant}:\n{failure}")

    variants = list(dict.fromkeys(variant for row in rows.values() for variant in row))
    print(f"\n| {compiler.title} | registers | spills | {' | '.join(variants)} |")
    print(f"| --- | {' | '.join(['--:'] * (len(variants) + 2))} |")
    for name, row in rows.items():
        registers = sorted({made.registers for _, made in row.values()}, key=lambda text: (len(text), text))
        spills = [f"{made.spills} in {variant}" for variant, (_, made) in row.items() if made.spills]
        operations = {variant: f"{each.for_each_word(made.operations):.1f}" for variant, (each, made) in row.items()}
        cells = [
            name,
            " to ".join(dict.fromkeys([registers[0], registers[-1]])),
            ", ".join(spills) or "0",
            *(operations.get(variant, "") for variant in variants),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    # A survey runs once in sixty generations, so a few spills there cost nothing.
    return sum(made.spills for name, row in rows.items() if name != "surveying" for _, made in row.values())


def main() -> None:
    parser = argparse.ArgumentParser(prog="shader-report")
    parser.add_argument("compilers", nargs="*", metavar="COMPILER", help=f"of {', '.join(COMPILERS)}; default: all")
    names = parser.parse_args().compilers or list(COMPILERS)
    if unknown := set(names) - set(COMPILERS):
        parser.error(f"there is no compiler named {unknown.pop()}")
    if "ptxas" in names and not (shutil.which("nvcc") and shutil.which("nvdisasm")):
        parser.error("ptxas needs nvcc and nvdisasm on the path; without them, name the other compilers")

    if sum(print_rows(COMPILERS[name]) for name in names):
        sys.exit("Some shaders spill.")


if __name__ == "__main__":
    main()

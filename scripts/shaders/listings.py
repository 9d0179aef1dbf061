"""Reads what each compiler prints about a shader."""

import re
from dataclasses import dataclass
from typing import Callable, Optional


@dataclass(frozen=True)
class Work:
    """What one invocation does in each turn of the loop over generations, and outside it."""

    each_generation: float
    once: float


@dataclass(frozen=True)
class Listing:
    registers: str
    spills: int
    operations: Work
    cycles: Optional[Work] = None


class NotCompiled(Exception):
    pass


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    if not match:
        raise NotCompiled(text[-2000:])
    return match[1]


def loop_in(lines: list[str]) -> range:
    """The longest stretch from a label to a jump back to it."""
    labels: dict[str, int] = {}
    loops = [range(0)]
    # LLVM writes a label as BB0_1, and a jump to it as .LBB0_1.
    for index, line in enumerate(line.replace(".LBB", "BB") for line in lines):
        if label := re.match(r"\s*\.?(\w+):\s*$", line):
            labels[label[1]] = index
        elif re.search(r"branch|while|BRA", line):
            loops += [range(labels[word], index + 1) for word in re.findall(r"\w+", line) if word in labels]
    return max(loops, key=len)


def work_in(assembly: str, weight: Callable[[str], float]) -> Work:
    lines = assembly.splitlines()
    inside = sum(weight(lines[index]) for index in loop_in(lines))
    return Work(inside, sum(map(weight, lines)) - inside)


def matching(pattern: str) -> Callable[[str], float]:
    return lambda line: 1 if re.match(pattern, line) else 0


def read_amd(log: str) -> Listing:
    """Vector operations only: scalar and memory instructions issue beside them. RDNA 3 can pair two in one."""
    # The driver's own shaders for clearing and copying are listed too, and are tiny.
    shader = max(log.split("Shader main disassembly:")[1:], key=len, default="")
    assembly = shader.partition("*** SHADER STATS ***")[0]
    spills = int(found(r"^Spilled VGPRs: (\d+)", shader)) or int(found(r"^Scratch: (\d+)", shader))
    return Listing(found(r"^VGPRS: (\d+)", shader), spills, work_in(assembly, matching(r"\s+v_")))


def read_intel(log: str) -> Listing:
    """The compiler tries several widths, and the driver runs the widest that came out."""
    shaders = re.findall(r"^SIMD(\d+) shader: (.*?)^(?=Native code|NIR |\Z)", log, re.MULTILINE | re.DOTALL)
    if not shaders:
        raise NotCompiled(log[-2000:])
    longest = max(int(found(r"(\d+) instructions", text)) for _, text in shaders)
    ours = [(int(lanes), text) for lanes, text in shaders if 2 * int(found(r"(\d+) instructions", text)) > longest]
    lanes, assembly = max(ours)
    # A block's estimate is printed above its label, and belongs in the loop with it.
    assembly = re.sub(r"(.*START B.*\n)\s*(LABEL\d+:\n)", r"\2\1", assembly)

    def cycles_of(line: str) -> float:
        block = re.match(r"\s+START B\d+.*\((\d+) cycles\)", line)
        return int(block[1]) / lanes if block else 0

    # Its estimate takes a loop to turn ten times.
    cycles = work_in(assembly, cycles_of)
    return Listing(
        f"SIMD{lanes}",
        int(found(r"(\d+):\d+ spills", assembly)),
        work_in(assembly, matching(r"(\([+-]f\S+ )?(?!sync)[a-z0-9.]+\(\d+\)")),
        Work(cycles.each_generation / 10, cycles.once),
    )


def read_nouveau(log: str) -> Listing:
    """It prints no assembly, so every instruction counts as if it were in the loop."""
    shaders = re.findall(r"local: (\d+), shared: \d+, gpr: (\d+), inst: (\d+)", log)
    if not shaders or "translation failed" in log:
        raise NotCompiled(log[-2000:])
    spilled_bytes, registers, instructions = max(shaders, key=lambda shader: int(shader[2]))
    return Listing(registers, int(spilled_bytes) // 4, Work(int(instructions), 0))


def read_ptxas(log: str) -> Listing:
    """Every instruction counts, since each takes a turn to issue."""
    return Listing(
        found(r"Used (\d+) registers", log),
        int(found(r"(\d+) bytes stack frame", log)) // 4,
        work_in(log, matching(r"\s+/\*[0-9a-f]+\*/\s+(?!NOP)")),
    )

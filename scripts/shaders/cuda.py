"""Compiles shaders/step.comp as CUDA, which is the nearest that one can get to NVIDIA's GL compiler with no card."""

import re
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def as_cuda(glsl: str) -> str:
    """The same words, with functions and variables as the members of one struct, which each thread makes."""
    glsl = re.sub(r"layout\(local_size_x = (\d+), local_size_y = (\d+)\) in;", r"const int threads = \1 * \2;", glsl)
    glsl = re.sub(r"^layout\(.*\) writeonly ", "", glsl, flags=re.M)
    glsl = re.sub(r"\.([xyzw]{2,4})\b", lambda m: f".pick<{', '.join(str('xyzw'.index(c)) for c in m[1])}>()", glsl)
    glsl = re.sub(r"\w+\[\]\(([^()]*)\)", r"{\1}", glsl)
    glsl = re.sub(r"\bout (?=\w+ \w+\[)", "", glsl)
    storage = {"const": "constexpr", "shared": "__shared__", "uniform": "__constant__"}
    outside, members = [], []
    for line in glsl.splitlines():
        word, _, rest = line.partition(" ")
        if word in storage:
            outside.append(f"{storage[word]} {rest}")
        else:
            members.append(re.sub(r"^ ?(?=\w+ \w+\()", "INLINE ", line))
    return "\n".join(
        ['#include "glsl.cuh"', *outside, "struct Invocation {", *members, "};"]
        + ["__global__ void __launch_bounds__(threads) step() { Invocation().main(); }"]
    )


def compile_as_cuda(defines: str) -> str:
    """Returns what ptxas says, and the assembly, for the RTX 40 series."""

    def run(*command: str, text: str = "") -> str:
        return subprocess.run(
            command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
        ).stdout

    shaders = HERE.parents[1] / "shaders"
    glsl = run("cpp", "-P", f"-I{shaders}", text=f'#define FUNCTION\n{defines}#include "step.comp"\n')
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "step.cu"), Path(folder, "step.cubin")
        source.write_text(as_cuda(glsl))
        # GLSL does not ask for exact division either.
        options = ["-std=c++20", "-arch=sm_89", "-cubin", "-use_fast_math", "-Xptxas=-v", f"-I{HERE}"]
        log = run("nvcc", *options, f"-o={binary}", str(source))
        return log + run("nvdisasm", "--print-code", str(binary))

"""Record the truth of the library's problems in Docker, or check it against a fresh execution."""

import argparse
import sys
from collections import ChainMap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.certification.certificates import THREADS, by_toolchain, certify_all, drift, toolchain_of
from benchmarks.executor import Executor
from benchmarks.kinds import kind_named
from benchmarks.kinds.base import Rejected
from benchmarks.library.families import SETS, StaleTruth, candidates_of, families_in, recorded, write_truth
from benchmarks.problems import Candidate, Truth
from sandbox.backends import choose
from sandbox.jobs import SandboxError
from sandbox.toolchains import TOOLCHAINS


def describe(candidate: Candidate, truth: Truth) -> str:
    answer = kind_named(candidate.problem.kind).expected(candidate.problem, truth)
    ending = f" [{truth.error}: {truth.stderr.strip()[:300]!r}]" if truth.error else ""
    return f"{candidate.id} ({truth.cpu_seconds:.2f} s): {answer[:240]!r}{ending}"


def is_current(folder: Path) -> bool:
    try:
        recorded(folder)
    except StaleTruth:
        return False
    return True


def record(folders: list[Path], executor: Executor) -> int:
    wanted = {folder: candidates_of(folder) for folder in folders if not is_current(folder)}
    truths: dict[str, Truth] = {}
    failures = 0
    for certificate in certify_all([c for candidates in wanted.values() for c in candidates], executor):
        candidate = certificate.candidate
        if certificate.truth is None or certificate.reason:
            failures += 1
            print(f"REJECTED {candidate.id}: {certificate.reason}", flush=True)
            continue
        print(describe(candidate, certificate.truth), flush=True)
        truths[candidate.problem.digest] = certificate.truth
        for folder, candidates in list(wanted.items()):
            if all(c.problem.digest in truths for c in candidates):
                write_truth(folder, [(c, truths[c.problem.digest]) for c in wanted.pop(folder)])
    print(f"{len(truths)} recorded, {failures} rejected")
    return failures


def try_seed(folders: list[Path], seed: str, executor: Executor) -> int:
    def attempt(candidate: Candidate) -> str:
        try:
            return describe(candidate, kind_named(candidate.problem.kind).execute(candidate.problem, executor))
        except Rejected as error:
            return f"REJECTED {candidate.id}: {error}"

    failures = 0
    for line in by_toolchain([c for folder in folders for c in candidates_of(folder, seed)], executor, attempt):
        print(line, flush=True)
        failures += line.startswith("REJECTED")
    print(f"{failures} rejected")
    return failures


def _to_check(folders: list[Path], *, quick: bool) -> list[tuple[Candidate, Truth]]:
    pairs = [pair for folder in folders for pair in recorded(folder)]
    if not quick:
        return pairs
    one_each = {(c.problem.family or c.id): (c, truth) for c, truth in reversed(pairs)}
    return [(c, truth) for c, truth in one_each.values() if not TOOLCHAINS[toolchain_of(c.problem)].large]


def _build_images(pairs: list[tuple[Candidate, Truth]], executor: Executor) -> dict[str, str]:
    """A build mostly uses one core, so several go at once. Returns the reason for each that fails."""
    sandbox, toolchains = executor.sandbox, {toolchain_of(candidate.problem) for candidate, _ in pairs}
    # These two hold layers that others share.
    sandbox.build(toolchains & {"python", "bash"})
    with ThreadPoolExecutor(THREADS) as pool:
        return dict(ChainMap(*pool.map(lambda name: sandbox.build([name]), sorted(toolchains))))


def build(folders: list[Path], executor: Executor, *, quick: bool = False) -> int:
    failures = _build_images(_to_check(folders, quick=quick), executor)
    print("\n".join(failures.values()) or "The images are built.")
    return len(failures)


def check(folders: list[Path], executor: Executor, *, quick: bool = False) -> int:
    pairs = _to_check(folders, quick=quick)
    truths = {candidate.problem.digest: truth for candidate, truth in pairs}
    _build_images(pairs, executor)

    def again(candidate: Candidate) -> tuple[str, str]:
        return candidate.id, drift(candidate.problem, truths[candidate.problem.digest], executor)

    failures = 0
    for key, difference in by_toolchain([candidate for candidate, _ in pairs], executor, again):
        if difference:
            failures += 1
            print(f"DRIFT {key}: {difference}", flush=True)
    print(f"{len(pairs)} problems executed again, {failures} differ from their recorded truth")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[SETS], help="default: the whole library")
    parser.add_argument("--check", action="store_true", help="execute every problem again; write nothing")
    parser.add_argument("--build", action="store_true", help="build the images that --check needs; execute nothing")
    parser.add_argument("--quick", action="store_true", help="with those two: one of each family, no large toolchain")
    parser.add_argument("--try-seed", metavar="SEED", help="execute another seed's problems once; write nothing")
    options = parser.parse_args()
    folders = [family for folder in options.folders for family in families_in(folder)]
    if not folders:
        parser.error("there is no family in those folders")
    try:
        sandbox = choose("docker", installation="library")
        with Executor(lambda: sandbox) as executor:
            if options.build:
                return bool(build(folders, executor, quick=options.quick))
            if options.check:
                return bool(check(folders, executor, quick=options.quick))
            return bool(
                try_seed(folders, options.try_seed, executor) if options.try_seed else record(folders, executor)
            )
    except (SandboxError, StaleTruth) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    sys.exit(main())

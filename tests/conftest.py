"""Reports pytest's results as TAP, which is what Automake reads."""

import signal
import sys

results = []

# A shell's background job ignores interruptions, and so would the programs that the tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        results.append(report)


def pytest_collectreport(report):
    if report.failed:
        results.append(report)


def pytest_unconfigure():
    print()
    for number, result in enumerate(results, 1):
        verdict = "not ok" if result.failed else "ok"
        print(verdict, number, result.nodeid, "# SKIP" if result.skipped else "")
    if results:
        print(f"1..{len(results)}")
    sys.stdout.flush()

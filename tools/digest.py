"""Rewrites the record of the proof's results from the installed engine, and says what moved."""

from pathlib import Path

import mixwell as mw

DIGEST = Path(__file__).parents[1] / "cpp/proof/digest.cpp"
TEMPLATE = """\
// Written by `make digest`.
namespace mixwell {{

extern const char* const kDigest;
const char* const kDigest = R"(
{})";

}}  // namespace mixwell
"""

if __name__ == "__main__":
    check = mw.self_check()
    lines = [f"{row.case}: {row.found}\n" for row in check.table.itertuples()]
    DIGEST.write_text(TEMPLATE.format("".join(lines)))
    print(check)

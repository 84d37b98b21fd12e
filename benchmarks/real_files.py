"""The share of each public file that the defaults drop, and why."""

import json
import os
import subprocess
import sys

from common import DATA, print_table

# Files that need to be told where their fields are.
FIELDS = {
    "headerless_faq_en": ("question=1", "answer=2"),
    "pira_pt_en": ("question=question_pt_origin", "answer=answer_pt_origin"),
}
NOISY_BASELINE = ("degenerate_davinci_en", "selfinstruct_davinci003_en", "model_outputs_es")


def main() -> None:
    lines, noisy = [], []
    for path in [*sorted(DATA.glob("labelled/clean_*")), *sorted(DATA.glob("wild/*"))]:
        fields = [f"--field={field}" for field in FIELDS.get(path.stem, ())]
        command = [sys.executable, "-m", "qajudge", "score", "--json", "-o", os.devnull, *fields]
        stats = json.loads(subprocess.run([*command, path], capture_output=True, check=True).stderr)
        causes = ", ".join(f"{code} {count}" for code, count in list(stats["reasons"].items())[:3])
        lines.append((path.stem, stats["rows"], f"{stats['rejected'] / stats['rows']:.1%}", causes))
        noisy += [stats] if path.stem in NOISY_BASELINE else []
    rows, dropped = (sum(stats[key] for stats in noisy) for key in ("rows", "rejected"))
    lines.append(("the noisy baseline", rows, f"{dropped / rows:.1%}", ""))
    print_table(("File", "Rows", "Dropped", "Main causes"), lines)


if __name__ == "__main__":
    main()

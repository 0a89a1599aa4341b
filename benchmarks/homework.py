"""`ordteach assign` and `ordteach mark` for a large class, from starting Python to the last file.

python -m benchmarks.homework
"""

import json
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ordteach.classroom.answering import RECEIPT, fingerprint
from ordteach.classroom.assignment import load

TARGET = 10  # seconds, for 300 students
CASES = [(300, "2-4"), (300, "6-8"), (300, "1-15"), (3000, "2-4")]


def seconds(folder, *words):
    start = time.perf_counter()
    command = [sys.executable, "-m", "ordteach", *words, "--lang", "zh"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def receipt(frozen, rng):
    """What running the cell would record: the right answer or a known mistake."""
    form, key = frozen["form"], frozen["key"]
    if form["kind"] == "choice":
        return {"answer": rng.choice("ABC")}
    value = rng.choice([key["right"]] * 3 + [wrong["value"] for wrong in key["wrong"].values()])
    if form["kind"] == "function":
        return {"answer": "def …", "values": json.dumps(value)}
    return {"answer": ", ".join(f"{x:.5f}" for x in np.ravel(value))}


def hand_in(homework):
    assignment, rng = load(homework), random.Random(1)
    for paper in assignment.papers:
        path = homework / "for-students" / f"{paper.file}.ipynb"
        notebook = json.loads(path.read_bytes())
        cells = [cell for cell in notebook["cells"] if "homework.answer(" in cell["source"]]
        for i, cell in enumerate(cells):
            content = {"question": i + 1, "cell": fingerprint(cell["source"])}
            content |= receipt(assignment.frozen(paper, i), rng)
            cell["outputs"] = [{"output_type": "display_data", "data": {RECEIPT: content}}]
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    shutil.make_archive(homework.parent / "handed-in", "zip", homework / "for-students")
    return len(assignment.questions)


def main():
    print("| Students | Lessons | Questions | assign, s | mark, s |\n|--:|---|--:|--:|--:|")
    for students, lessons in CASES:
        with TemporaryDirectory() as scratch:
            rows = (f"{n:08d},学生{n}" for n in range(1, students + 1))
            Path(scratch, "roster.csv").write_text("\n".join(["学号,姓名", *rows]), "utf-8")
            assigning = seconds(scratch, "assign", "roster.csv", "--lessons", lessons)
            questions = hand_in(Path(scratch, "homework"))
            marking = seconds(scratch, "mark", "handed-in.zip")
        print(f"| {students:,} | {lessons} | {questions} | {assigning:.1f} | {marking:.1f} |")
    print(f"\nTarget: {TARGET} s each for 300 students.")


if __name__ == "__main__":
    main()

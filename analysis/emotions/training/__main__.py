"""python -m flockline.analysis.emotions.training FOLDER"""

import argparse
from pathlib import Path

from ..affect import AFFECT_FILE
from ..table import TABLE_FILE
from .fit import fit_table
from .lexicons import affect_forms

AFFECT_CREDIT = (
    "# Adapted from WordNet-Affect 1.1 by Carlo Strapparava and Alessandro Valitutti, under CC BY 3.0.\n"
    "# Changes: words are inflected, and categories are grouped into six emotions. See CREDITS.md.\n"
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description="Rebuild the emotion weight table and the paper's word list."
    )
    parser.add_argument(
        "folder", type=Path, help="holds emotion/ and names/; docs/emotions.md lists the files"
    )
    folder = parser.parse_args().folder
    affect = affect_forms(folder)
    table = fit_table(folder, affect)
    rows = affect.to_csv(sep="\t", index=False, lineterminator="\n")
    AFFECT_FILE.write_text(AFFECT_CREDIT + rows, encoding="utf-8")
    compression = {"method": "gzip", "mtime": 0}
    table.to_csv(TABLE_FILE, sep="\t", index=False, lineterminator="\n", compression=compression)
    print(f"Wrote {len(table):,} terms to {TABLE_FILE}, and {len(affect):,} word forms to {AFFECT_FILE}.")

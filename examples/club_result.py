"""Print a club's final table: python club_result.py RESULTS_LINK MONDAY"""

import json
import sys
from urllib.request import urlopen

link, monday = sys.argv[1:]
with urlopen(f"{link}?week={monday}", timeout=30) as response:
    club = json.load(response)

if not club["final"]:
    sys.exit("That week is not final yet.")

print(f"{club['name']}, week of {club['monday']}")
for rules, rows in club["week"].items():
    for row in rows:
        if row["place"]:
            print(f"{rules} {row['place']}. {row['name']} {row['total'] - row['allowance']}")

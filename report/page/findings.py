"""What the page opens with: a headline, the camps over time, and the events."""

import pandas as pd

from ...analysis.views.event_words import event_sentence, who_words
from ...analysis.views.events import PERIODS
from ...common.tables import plain
from ...cypher import Row
from ..containers import camp_names, rows_by
from ..pull_events import EVENTS
from ..snapshot import Snapshot
from .quotations import Quotations

WHO = ["id", "dynamic", "leaders", "audience"]


def headline(snapshot: Snapshot) -> str:
    """Such as `2 camps, 83 groups and 10 events that beat chance`."""

    def counted(count: int, noun: str) -> str:
        return f"{count:,} {noun}{'s' * (count != 1)}" if count else f"no {noun}s"

    parts = [counted(len(snapshot.camps), "camp")] if len(snapshot.camps) else []
    parts.append(counted(snapshot.groups, "team" if snapshot.has_teams else "group"))
    if tested := snapshot.events["id"].nunique():
        parts.append(f"{'at least ' * (tested >= EVENTS)}{counted(tested, 'event')} beyond chance")
    words = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return words.capitalize() if len(parts) > 1 else f"{words.capitalize()} lasted two slots or more"


def camps_data(snapshot: Snapshot) -> list[Row]:
    names, slots = camp_names(snapshot), rows_by(snapshot.camp_slots, "camp")
    return [
        {
            **{field: camp[field] for field in ("id", "leaders", "authors", "groups", "loyalty")},
            **{series: [slot[series] for slot in slots[camp["id"]]] for series in ("ties", "inside")},
            "name": names[camp["id"]],
            "who": who_words(camp),
        }
        for camp in plain(snapshot.camps)
    ]


def events_data(snapshot: Snapshot, quoted: Quotations) -> list[Row]:
    """One entry for each tested event, and for each row of the others. The strongest come first."""
    owners = {
        row["id"]: row
        for frame in (snapshot.chains, snapshot.communities)
        for row in plain(frame[frame.columns.intersection(WHO)])
    }
    events: dict[str | int, list[Row]] = {}
    for at, (row, start) in enumerate(zip(plain(snapshot.events), snapshot.events["start"], strict=True)):
        events.setdefault(row["id"] or at, []).append({**row, "start": start})
    return [_event(steps, snapshot, owners, quoted) for steps in events.values()]


def _event(steps: list[Row], snapshot: Snapshot, owners: dict[str, Row], quoted: Quotations) -> Row:
    first, starts = steps[0], snapshot.slots["start"]
    groups = list(dict.fromkeys(_group_of(step, owners) for step in steps))
    names = _group_names(groups, owners, "team" if snapshot.has_teams else "group")
    what = event_sentence({**first, "chance": None}, names, snapshot.has_teams)
    periods = [
        {
            "first": int(starts.searchsorted(pd.Timestamp(first[f"{period}_start"]))),
            "last": int(starts.searchsorted(pd.Timestamp(first[f"{period}_end"]))) - 1,
            "ties": first[f"{period}_ties"],
            "out_of": first[f"{period}_out_of"],
            "posts": quoted[f"{first['id']} {period}"],
        }
        for period in (PERIODS if first["id"] else ())
    ]
    return {
        **{field: first[field] for field in ("id", "kind", "slot", "source", "target")},
        "what": what[0].upper() + what[1:],
        "evidence": event_sentence(first, names, snapshot.has_teams).removeprefix(what).strip(),
        "groups": groups,
        "links": [f"{step['source']} {step['target']}" for step in steps],
        "periods": periods,
    }


def _group_of(step: Row, owners: dict[str, Row]) -> str:
    """An untested row is about the part at one end of its link."""
    if step["group"]:
        return step["group"]
    community = step["source"] if step["kind"] == "merge" or not step["target"] else step["target"]
    chain = owners[community]["dynamic"]
    return chain if chain in owners else community


def _group_names(groups: list[str], owners: dict[str, Row], noun: str) -> list[str]:
    """Each goes by its first leader, or by the next if that is taken. One account may lead several groups."""
    names: list[str] = []
    for id in groups:
        owner = owners.get(id, {})
        choices = [f"the audience of {owner['audience']}"] if owner.get("audience") else []
        choices += [f"a {noun} around {leader}" for leader in owner.get("leaders", ())]
        names.append(next((name for name in choices if name not in names), f"{noun} {id}"))
    return names

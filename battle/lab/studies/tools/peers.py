"""Builds with one starting rating are peers, and are meant to be even. The others are steps of a climb."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from battle.lab.jobs.rounds import Result
from workshop.content.catalogue import Library


def peer_groups(library: Library, builds: Sequence[str]) -> list[list[str]]:
    """The largest first, and of those the highest rated."""
    ratings = {entry["id"]: entry["start_rating"] for entry in library.find("build", builds)}
    groups = defaultdict(list)
    for build in sorted(builds, key=lambda build: -ratings[build]):
        groups[ratings[build]].append(build)
    return sorted(groups.values(), key=len, reverse=True)


def pairs_within(groups: Iterable[Sequence[str]], pairs: Iterable[Result]) -> list[Result]:
    group_of = {build: number for number, group in enumerate(groups) for build in group}
    return [pair for pair in pairs if group_of[pair["a"]] == group_of[pair["b"]]]


def peer_scores(groups: Sequence[Sequence[str]], matrix: Result) -> dict[str, float]:
    """Each build's score against its peers, in the order of the standings. One without any is left out."""
    if len(groups) == 1:
        return {row["build"]: row["score"]["value"] for row in matrix["standings"]}
    scores = defaultdict(list)
    for pair in pairs_within(groups, matrix["pairs"]):
        scores[pair["a"]].append(pair["score"]["value"])
        scores[pair["b"]].append(1 - pair["score"]["value"])
    return {row["build"]: fmean(scores[row["build"]]) for row in matrix["standings"] if row["build"] in scores}

#!/usr/bin/env python3
"""Plots the benchmark's JSON: a row for each level and type, a column for each routine."""
import argparse
import json
from collections import defaultdict

import matplotlib.pyplot as plt
from matplotlib.ticker import NullLocator, StrMethodFormatter

SHOAL_STYLES = {"right": "-", "left": "--", "column": ":"}
PEER_COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666", "#882255"]


def read(paths):
    """Returns {(level, type): {routine: {line: {order: time over a copy}}}}."""
    panels = defaultdict(lambda: defaultdict(lambda: defaultdict(dict)))
    for path in paths:
        with open(path) as file:
            runs = [(run["name"].split("/")[:7], run) for run in json.load(file)["benchmarks"]]
        copies = {(name[0], name[2], *name[4:6]): run["real_time"]
                  for name, run in runs if name[6] == "copy"}
        for (routine, level, element, layout, order, count, contender), run in runs:
            if contender in ("copy", "peak") or not run["residual"] < 30:
                continue
            # A peer is shown at its best layout and variant.
            line = f"Shoal, {layout}" if contender == "shoal" else contender.split("-")[0]
            points = panels[level, element][routine][line]
            ratio = run["real_time"] / copies[routine, element, order, count]
            points[int(order)] = min(ratio, points.get(int(order), ratio))
    return panels


def draw(axes, lines, colours):
    for line, points in sorted(lines.items()):
        if line.startswith("Shoal"):
            style = dict(color="#0033a0", linestyle=SHOAL_STYLES[line.split()[1]], linewidth=2)
        else:
            style = dict(color=colours.setdefault(line, PEER_COLOURS[len(colours)]), linewidth=1)
        axes.plot(*zip(*sorted(points.items())), label=line, marker=".", markersize=3, **style)
    axes.set_xscale("log", base=2)
    axes.set_yscale("log", base=2)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="an image file, such as plot.svg")
    parser.add_argument("json", nargs="+", help="files written by --benchmark_out")
    parser.add_argument("--routines", default="lu,cholesky,solve")
    arguments = parser.parse_args()
    routines = arguments.routines.split(",")
    panels = read(arguments.json)

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "shoal", "font.size": 9})
    figure, grid = plt.subplots(len(panels), len(routines), squeeze=False, sharey="row",
                                figsize=(3.2 * len(routines), 2.4 * len(panels) + 0.6))
    colours = {}
    legend = {}
    for row, ((level, element), by_routine) in zip(grid, panels.items()):
        row[0].set_ylabel("time over a copy")
        for axes, routine in zip(row, routines):
            draw(axes, by_routine[routine], colours)
            axes.set_title(f"{routine}, {level}, {element}")
            legend.update({line.get_label(): line for line in axes.get_lines()})
        # A very slow peer must not flatten the rest.
        slowest = max(max(points.values()) for lines in by_routine.values()
                      for line, points in lines.items() if line.startswith("Shoal"))
        row[0].set_ylim(top=min(row[0].get_ylim()[1], 5 * slowest))
    for axes in grid[-1]:
        axes.set_xlabel("order")
    figure.legend(legend.values(), legend, loc="upper center", ncol=len(legend), frameon=False)
    figure.tight_layout(rect=(0, 0, 1, 1 - 0.35 / figure.get_figheight()))
    figure.savefig(arguments.output, metadata={"Date": None, "Creator": None}
                   if arguments.output.endswith(".svg") else None)


if __name__ == "__main__":
    main()

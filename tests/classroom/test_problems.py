"""Every problem's marking, against an answer found in another way: by brute force, or by playing it out."""

import math
import re
from fractions import Fraction
from itertools import combinations, pairwise, permutations, product
from random import Random

import networkx as nx
import numpy as np
import pytest
from scipy import optimize, stats

from gamekit import graphs
from gamekit.classroom.sheets.sheet import SHEETS
from gamekit.course import farms

PROBLEMS = {problem.name: problem for problems in SHEETS.values() for problem in problems}
SPACES = list(product(range(1, 7), range(1, 10)))
NEED = {"Oats": 1, "Rice": 2, "Plums": 1, "Peaches": 3}
ORACLES = {}


def oracle(function):
    """It takes the posed problem and its givens, and yields answers, each with whether it is right."""
    ORACLES[function.__name__] = function
    return function


def check(name, seeds):
    for seed in seeds:
        given = PROBLEMS[name].draw(Random(seed))
        posed = PROBLEMS[name].question(given)
        judged = list(ORACLES[name](posed, *given))
        right = [posed.shape.read(answer) for answer, is_right in judged if is_right]
        assert right and len(right) < len(judged)
        for answer, is_right in judged:
            assert (not posed.what_is_wrong(posed.shape.read(answer))) == is_right, (given, answer)
        assert posed.check(posed.right).passed
        assert not posed.check(posed.tempting).passed
        if posed.clicks:
            names = posed.shape.clicks_for(posed.right)
            assert set(names) <= set(re.findall('data-target="(.*?)"', posed.drawing(names, 400).svg))
            assert posed.check(names).passed


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_marking_agrees_with_another_method(name):
    check(name, [0])


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBLEMS)
def test_it_does_so_for_more_students(name):
    check(name, range(1, 7))


def only(number, step=1):
    return [(number, True), (number + step, False), (number - step, False)]


def only_list(numbers):
    yield numbers, True
    yield numbers[:-1], False
    for n in range(len(numbers)):
        yield [*numbers[:n], numbers[n] + 1, *numbers[n + 1 :]], False


def only_set(right, among):
    return [(set(right), True), *((set(right) ^ {each}, False) for each in among)]


def subsets(things, most=99):
    return (set(some) for size in range(1, most + 1) for some in combinations(things, size))


def best_of(valued):
    """Answers with their values, or None for those that break a rule. The highest are right."""
    valued = list(valued)
    best = max(value for _, value in valued if value is not None)
    return [(answer, value == best) for answer, value in valued]


def flood(cells, starts):
    """The steps to each cell that can be reached."""
    steps = dict.fromkeys(starts, 0)
    for row, column in (queue := list(steps)):
        for near in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if near in cells and near not in steps:
                steps[near] = steps[row, column] + 1
                queue.append(near)
    return steps


def signs(text):
    """What stands on each filled cell of a garden's or a farm's text."""
    rows = [row.split() if " " in text else row for row in text.split("/")]
    return {(r, c): s for r, row in enumerate(rows, 1) for c, s in enumerate(row, 1) if s != "."}


def joined(tiles):
    return set(flood(tiles, [(1, column) for column in range(1, 10)]))


@oracle
def moves(posed, text):
    tiles = signs(text)
    nobles = {column: row for (row, column), sign in tiles.items() if sign == "N"}
    return only_set({c for c in joined(tiles) if tiles[c] != "G" and c[0] > nobles.get(c[1], 0)}, SPACES)


@oracle
def gardener(posed, text, row, column):
    assert (row, column) in signs(text)
    lines = {*product([row], range(1, 10)), *product(range(1, 7), [column])}
    return only_set(lines - signs(text).keys(), SPACES)


@oracle
def bonuses(posed, text, orders):
    tiles = signs(text)
    rows = sum(10 - r for r in range(2, 7) if all((r, c) in tiles for c in range(1, 10)))
    columns = sum(5 for c in range(1, 10) if all((r, c) in tiles for r in range(1, 7)))
    return only(rows + columns + sum(r for (r, c), sign in tiles.items() if sign == "N" and c in orders))


@oracle
def components(posed, text):
    pieces = {frozenset(flood(signs(text), [tile])) for tile in signs(text)}
    return only_list(sorted(map(len, pieces), reverse=True))


@oracle
def steps(posed, text, *ends):
    return only(flood(signs(text), [ends[:2]])[ends[2:]])


@oracle
def one_tile(posed, text):
    tiles = set(signs(text))
    return best_of(({cell}, len(joined(tiles | {cell}))) for cell in SPACES)


@oracle
def costs(posed, text, *places):
    grid = nx.grid_2d_graph(range(1, 7), range(1, 10))
    tiles = signs(text)
    least = nx.single_source_bellman_ford_path_length(grid, (1, 1), lambda _, to, edge: to not in tiles)
    return only_list([least[cell] for cell in sorted(zip(places[::2], places[1::2], strict=True))])


@oracle
def trunk(posed, text, *ends):
    """Two paths from one root meet in a fork, so try every fork."""
    tiles, targets = set(signs(text)), {ends[:2], ends[2:]}
    grid = nx.grid_2d_graph(range(1, 7), range(1, 10))
    paths = [
        nx.single_source_bellman_ford_path(grid, start, lambda _, to, edge: to not in tiles)
        for start in ((1, 1), *targets)
    ]
    forks = [{cell for each in paths for cell in each[fork]} - tiles for fork in SPACES]
    tried = [*forks, *(set(posed.right) - {cell} for cell in posed.right), set(posed.right)]
    return best_of((new, -len(new) if targets <= joined(tiles | new) else None) for new in tried)


@oracle
def group(posed, *pairs):
    sets = nx.utils.UnionFind("ABCDEFGHIJKLMNOP")
    for pair in pairs:
        sets.union(*pair)
    return only_set({node for node in sets if sets[node] == sets["A"]}, "ABCDEFGHIJKLMNOP")


def beside(cells):
    return {(r + down, c + right) for r, c in cells for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))}


@oracle
def sites(posed, text):
    return only_set(beside(signs(text)) - signs(text).keys(), product(range(7), repeat=2))


def held(places, kind):
    return {cell: int(word[1]) for cell, word in places.items() if re.fullmatch(rf"{kind}\d", word)}


@oracle
def score(posed, text, coins, tokens):
    places = signs(text)
    cards = sum(farms.DECK[word].vp for word in places.values() if word.isalpha())
    empty = list(held(places, "T").values()).count(0)
    return only(cards + tokens + coins // 3 + sum(held(places, "S").values()) // 2 + empty)


@oracle
def herds(posed, text):
    food = sum(held(signs(text), "S").values())
    abilities = {cell: farms.DECK[word].ability for cell, word in signs(text).items() if word.isalpha()}
    deals = {cell: list(map(int, re.findall(r"\d+", str(words)))) for cell, words in abilities.items()}
    totals = ((fed, np.sum([deals[cell] for cell in fed], axis=0)) for fed in subsets(deals))
    return best_of((fed, coins if eaten <= food else None) for fed, (eaten, coins) in totals)


@oracle
def distances(posed, text):
    places = signs(text)
    return only_list([flood(places, held(places, "T"))[silo] for silo in sorted(held(places, "S"))])


def watered(places, tower):
    return {cell for cell, far in flood(places, [tower]).items() if far <= 2 and places.get(cell) in NEED}


@oracle
def dry(posed, text):
    places = signs(text)
    fields = {cell for cell in places if places[cell] in NEED}
    return only_set(fields.difference(*(watered(places, tower) for tower in held(places, "T"))), places)


@oracle
def towers(posed, text):
    places = signs(text)
    reach = {site: watered(places, site) for site in beside(places) - places.keys()}
    covers = ((some, set().union(*map(reach.get, some))) for some in subsets(reach, 4))
    return best_of((some, -len(some) if len(wet) == 9 else None) for some, wet in covers)


def shortfalls(text):
    """For each set of fields, how much more it needs than its towers hold."""
    places = signs(text)
    reach = {tower: watered(places, tower) for tower in held(places, "T")}
    for fields in subsets([cell for cell in places if places[cell] in NEED]):
        water = sum(amount for tower, amount in held(places, "T").items() if reach[tower] & fields)
        yield fields, sum(NEED[places[cell]] for cell in fields) - water


@oracle
def flow(posed, text):
    demand = sum(NEED.get(word, 0) for word in signs(text).values())
    return only(demand - max(0, *(short for _, short in shortfalls(text))))


@oracle
def proof(posed, text):
    return [(fields, short > 0) for fields, short in shortfalls(text)]


def table_in(posed):
    """The rows of the table, as the student reads them."""
    lines = [line for line in posed.text.splitlines() if line.startswith("|") and "--:" not in line]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def figures_in(posed):
    return np.array([[int(cell) for cell in row[1:]] for row in table_in(posed)[1:]])


@oracle
def push(posed, *given):
    residual = nx.DiGraph()
    for edge, used, capacity in zip(table_in(posed)[0][1:], *figures_in(posed), strict=True):
        a, b = edge.split(" → ")
        residual.add_edges_from([(a, b, {"capacity": capacity - used}), (b, a, {"capacity": used})])
    return only(nx.maximum_flow_value(residual, "source", "sink"))


@oracle
def turn(posed, *given):
    endings = [(int(now), int(then)) for _, now, moves in table_in(posed)[1:] for then in moves.split(",")]
    return only(max(map(sum, endings)) - sum(max(endings)))


@oracle
def worlds(posed, *given):
    return only(figures_in(posed).mean(axis=1).max(), 0.2)


@oracle
def weight(posed, *given):
    points, promise = figures_in(posed)
    for hundredths in range(-50, 2000):
        values = 100 * points + hundredths * promise
        yield hundredths / 100, bool((values < values[2]).sum() == 4)


@oracle
def unfair(posed, *given):
    tests = zip("ABCDEFG", *figures_in(posed), strict=True)
    return only_set({game for game, wins, n in tests if abs(2 * wins - n) ** 2 > 4 * n}, "ABCDEFG")


@oracle
def convincing(posed, games):
    return only(next(wins for wins in range(games) if wins / games - games**-0.5 > 0.5))


@oracle
def alarm(posed, tests, percent):
    chance = stats.binom.sf(0, tests, percent / 100)
    return [(round(chance, 2), True), (f"{chance:.0%}", True), *only(chance, 0.011)]


@oracle
def ladder(posed, *given):
    header, *rows = table_in(posed)
    rungs = "A"
    for row in rows:
        rungs += row[0] if int(row[header.index(rungs[-1])].rstrip("%")) >= 70 else ""
    return only_set(rungs, "ABCDEFGH")


def is_dominated(row, rows):
    return bool(((rows >= row).all(axis=1) & (rows > row).any(axis=1)).any())


@oracle
def dominated(posed, *given):
    rows = figures_in(posed)
    return only_set({"ABCDEF"[n] for n, row in enumerate(rows) if is_dominated(row, rows)}, "ABCDEF")


@oracle
def niche(posed, *given):
    least, most, total = map(int, re.findall(r"\d+", posed.text.splitlines()[-1]))
    rows = figures_in(posed)
    for row in product(range(11), repeat=3):
        yield (
            row,
            sum(row) == total and least <= min(row) and max(row) <= most and not is_dominated(row, rows),
        )


@oracle
def slope(posed, *given):
    return only(round(np.polyfit(*figures_in(posed), 1)[0], 2), 0.03)


@oracle
def confounded(posed, *given):
    players, wins = figures_in(posed)
    design = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 1], [1, 0, 0]])
    effect = optimize.lsq_linear(design, 100 * wins / players).x[2]
    return only(round(effect, 3))


@oracle
def price(posed, *given):
    base, per_coin, printed, years, cost, gain, rate, _ = map(int, re.findall(r"\d+", posed.text))
    worth = printed + sum(gain - Fraction(cost, rate) for _ in range(years))
    return best_of((coins, -abs(base + per_coin * coins - worth)) for coins in range(60))


@oracle
def paired(posed, *given):
    old, new = figures_in(posed)
    return only(round((new - old).mean() - 2 * stats.sem(new - old), 1), 0.2)


@oracle
def undecided(posed, *given):
    studies = list(zip(*table_in(posed), strict=True))[1:]
    ends = {study: (int(claim), *map(int, interval.split(" to "))) for study, claim, interval in studies}
    return only_set({s for s, (claim, low, high) in ends.items() if not (low >= claim or high < claim)}, ends)


@oracle
def curse(posed, *given):
    gains = figures_in(posed)
    return only(gains[1:, gains[0].argmax()].mean(), 0.5)


def pictured(posed):
    """The graph that the picture's description tells."""
    edges = re.findall(r"\b([A-L])([A-L])\b ?(\d*)", re.search('aria-label="(.*?)"', posed.picture.svg)[1])
    return nx.Graph([(a, b, {"weight": int(price or 1)}) for a, b, price in edges])


@oracle
def way(posed, *given):
    graph = pictured(posed)
    paths = nx.all_simple_paths(graph, "I", "D")
    return [*best_of((p, -nx.path_weight(graph, p, "weight")) for p in paths), ("ID", False), ("I", False)]


def only_order(order):
    swapped = ([*order[:n], order[n + 1], order[n], *order[n + 2 :]] for n in range(len(order) - 1))
    return [(order, True), (order[:-1], False), *((each, False) for each in swapped)]


@oracle
def visits(posed, *given):
    cost = nx.floyd_warshall(pictured(posed))["A"]
    assert len(set(sorted(cost.values())[:7])) == 7
    return only_order(sorted(cost, key=cost.get)[:6])


@oracle
def guided(posed, *given):
    graph, estimate = pictured(posed), dict(zip(table_in(posed)[0][1:], figures_in(posed)[0], strict=True))
    assert all(abs(estimate[a] - estimate[b]) <= price for a, b, price in graph.edges(data="weight"))
    steps = list(graphs.a_star(graph, "A", goal="L", estimate=estimate))
    assert all(len(step.choices) <= 1 for step in steps)
    return only_order(list(steps[-1].visited))


@oracle
def needed(posed, text, *goal):
    tiles = set(signs(text))
    return only_set({t for t in tiles - {goal} if t[0] > 1 and goal not in joined(tiles - {t})}, tiles)


@oracle
def lows(posed, roads, asked):
    graph, depth, low = pictured(posed), {}, {}

    def visit(node, level):
        depth[node], low[node] = level, math.inf
        for near in sorted(graph[node]):
            below = math.inf if near in depth else visit(near, level + 1)
            low[node] = min(low[node], below, depth[near])
        return low[node]

    visit("A", 0)
    return only_list([low[node] for node in asked])


@oracle
def tree(posed, *given):
    """A spanning tree is the cheapest if no exchange of one edge makes a cheaper one."""
    graph = pictured(posed)
    start = {frozenset(edge) for edge in nx.minimum_spanning_tree(graph, algorithm="prim").edges}
    for edges in (start - {out} | {frozenset(into)} for out in start for into in graph.edges):
        chosen = graph.edge_subgraph(map(tuple, edges))
        spans = len(chosen) == 12 and nx.is_connected(chosen)
        dearer = chosen.size("weight") - graph.edge_subgraph(map(tuple, start)).size("weight")
        assert not (spans and dearer < 0)
        yield list(chosen.edges), spans and dearer == 0


@oracle
def augmenting(posed, *given):
    """Swapping along it must leave a matching with one more pair."""
    reach, used = posed.position
    graph = nx.Graph([(field, tower) for field in reach for tower in reach[field]])
    before = set(map(frozenset, used.items()))
    assert nx.is_matching(graph, used)
    for start, end in permutations(graph, 2):
        for path in nx.all_simple_paths(graph, start, end):
            after = set(map(tuple, before ^ set(map(frozenset, pairwise(path)))))
            yield path, len(after) > len(before) and nx.is_matching(graph, after)


@oracle
def matching(posed, *towers):
    for_each = ([None, *(field + t for t in each)] for field, each in zip("ABCDEFG", towers, strict=True))
    plans = (list(filter(None, plan)) for plan in product(*for_each))
    return best_of(
        (p, len(p) if len({pair[1] for pair in p}) == len(p) else None) for p in plans if len(p) > 4
    )


@oracle
def crowd(posed, *towers):
    reach = dict(zip("ABCDEFG", towers, strict=True))
    return [(fields, len(set("".join(map(reach.get, fields)))) < len(fields)) for fields in subsets(reach)]


@oracle
def fork(posed, text):
    def wins_next(position):
        return any(position.apply(move).winner() == 0 for move in position.legal_actions())

    start = posed.position
    assert start.mover == 0 and not start.is_over and not wins_next(start)
    for move in start.legal_actions():
        after = start.apply(move)
        yield str(move), all(wins_next(after.apply(reply)) for reply in after.legal_actions())


@oracle
def minimax(posed, *tree):
    return only(np.array(tree).max(axis=2).min(axis=1).max())


@oracle
def pruning(posed, *tree):
    """A leaf is needed only if, after those before it, its value could still change the result."""
    leaves = np.array(tree, dtype=float).ravel()

    def matters(n):
        branch, pair = np.array(tree)[n // 6], n % 6 // 2
        mine = max([*np.array(tree)[: n // 6].max(axis=2).min(axis=1), *leaves[n - n % 2 : n], -math.inf])
        return mine < min([*branch[:pair].max(axis=1), math.inf])

    return only_set({leaf for n, leaf in enumerate(leaves) if not matters(n)}, leaves)


@oracle
def gamble(posed, *given):
    ways = {total: 6 - abs(total - 7) for total in range(2, 13)}
    cards = [map(int, row) for row in table_in(posed)[1:]]
    values = [sum(n * (gain if t >= need else -loss) for t, n in ways.items()) for need, gain, loss in cards]
    return only(round(max(values) / 36, 2), 0.03)


@oracle
def schedule(posed, *given):
    values, costs = figures_in(posed)
    gains = values[:, None] * (costs[:, None] <= np.arange(1, 6))
    return only(int(gains[optimize.linear_sum_assignment(gains, maximize=True)].sum()))


def pictured_arrows(posed):
    label = re.search('aria-label="(A directed .*?)"', posed.picture.svg)[1]
    edges = re.findall(r"\b([A-L])([A-L])\b ?(-?\d*)", label)
    graph = nx.DiGraph([(a, b, {"weight": int(price or 1)}) for a, b, price in edges])
    graph.add_nodes_from("ABCDEFGHIJKL")
    return graph


@oracle
def bargain(posed, *given):
    graph = pictured_arrows(posed)
    paths = nx.all_simple_paths(graph, "A", "L")
    return [*best_of((p, -nx.path_weight(graph, p, "weight")) for p in paths), ("AL", False), ("A", False)]


@oracle
def profit(posed, *given):
    graph = pictured_arrows(posed)
    graph.add_edges_from([("start", node) for node in graph])
    return only_set(nx.find_negative_cycle(graph, "start"), "ABCDEFGHIJKL")


@oracle
def finishing(posed, *given):
    graph, seen = pictured_arrows(posed), set()

    def visit(nodes):
        for node in sorted(nodes):
            if node not in seen:
                seen.add(node)
                yield from visit(graph[node])
                yield node

    return only_order(list(visit(graph)))


@oracle
def forwards(posed, *given):
    graph = pictured_arrows(posed)
    order = list(nx.topological_sort(graph))
    yield order[:-1], False
    for n, (a, b) in enumerate(pairwise(order)):
        yield [*order[:n], b, a, *order[n + 2 :]], not graph.has_edge(a, b)


@oracle
def strong(posed, *given):
    (component,) = (each for each in nx.strongly_connected_components(pictured_arrows(posed)) if "F" in each)
    return only_set(component, "ABCDEFGHIJKL")


@oracle
def rounds(posed, *given):
    """A route is found in two rounds if its nodes, without the last, go back in the alphabet at most once."""
    graph, best = pictured_arrows(posed), {}
    routes = [("A", 0, 0)]
    for route, cost, turns in routes:
        here = route[-1]
        best[here] = min(cost, best.get(here, cost))
        turns += len(route) > 1 and here < route[-2]
        if turns < 2:
            routes += [(route + end, cost + edge["weight"], turns) for end, edge in graph[here].items()]
    return only_list([best[node] for node in "BCDEFGH"])

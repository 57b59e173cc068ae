extension ReportPage {
  /// The classes `l0` to `l3` are the calendar's shades, from the shortest fasts to the longest.
  static let styleSheet: String = """

    :root { color-scheme: light dark; \
    --page: #fff; --ink: #1d2429; --soft: #5b6770; --rule: #e6eaed;
      --l0: #bfe5dc; --l1: #7cc8b8; --l2: #2f9e88; --l3: #14665a; --line: #c2571a }
    @media (prefers-color-scheme: dark) { :root { \
    --page: #14181b; --ink: #e6eaed; --soft: #9aa6af; --rule: #272e33;
      --l0: #1b4640; --l1: #217063; --l2: #35a892; --l3: #86e2cf; --line: #f0a06a } }
    body { background: var(--page); color: var(--ink); \
    font: 15px/1.5 system-ui, sans-serif; max-width: 60rem;
      margin: 2rem auto; padding: 0 1rem }
    h2 { font-size: 1.1rem; margin: 1.6rem 0 .5rem } \
    dl { display: flex; flex-wrap: wrap; gap: .8rem 2rem }
    dt, p, th, small, footer { color: var(--soft); font-size: .85rem } \
    dd { margin: 0; font-size: 1.3rem }
    figure { margin: 0; overflow-x: auto } \
    svg { width: 100%; min-width: 36rem } \
    footer { margin-top: 2rem }
    text { fill: var(--soft); font-size: 11px } \
    line { stroke: var(--rule) } \
    .none { fill: var(--rule) }
    .l0 { fill: var(--l0) } \
    .l1 { fill: var(--l1) } \
    .l2, .met { fill: var(--l2) } \
    .l3 { fill: var(--l3) }
    .other { fill: none; stroke: var(--soft) } \
    polyline { fill: none; stroke: var(--line); stroke-width: 1.5 }
    table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
    th, td { text-align: left; vertical-align: top; \
    padding: .3rem 1rem .3rem 0; white-space: nowrap;
      border-bottom: 1px solid var(--rule) }
    td:last-child { white-space: normal; overflow-wrap: anywhere; width: 100%; min-width: 12rem }

    """
}

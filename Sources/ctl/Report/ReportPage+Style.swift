extension ReportPage {
  /// The classes `l0` to `l3` are the calendar's shades, from the shortest fasts to the longest.
  static let styleSheet: String = """
    :root {
      color-scheme: light dark;
      --page: #fff; --ink: #1d2429; --soft: #5b6770; --rule: #e6eaed;
      --l0: #bfe5dc; --l1: #7cc8b8; --l2: #2f9e88; --l3: #14665a;
      --line: #c2571a; --weight: #5f8fcc
    }
    @media (prefers-color-scheme: dark) {
      :root {
        --page: #14181b; --ink: #e6eaed; --soft: #9aa6af; --rule: #272e33;
        --l0: #1b4640; --l1: #217063; --l2: #35a892; --l3: #86e2cf;
        --line: #f0a06a; --weight: #6d9bd6
      }
    }
    body {
      background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif;
      max-width: 60rem; margin: 2rem auto; padding: 0 1rem
    }
    h1 { font-size: 1.7rem; line-height: 1.2 }
    h2 { font-size: 1.15rem; margin: 1.8rem 0 .5rem }
    h2.year { font-size: 1.4rem; margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid var(--rule) }
    h3 { font-size: .9rem; font-weight: 600; margin: 1rem 0 .8rem }
    a { color: inherit }
    dl { display: flex; flex-wrap: wrap; gap: .8rem 1.8rem }
    dt, p, th, small, figcaption, footer { color: var(--soft); font-size: .85rem }
    dd { margin: 0; font-size: 1.3rem }
    p { margin: .4rem 0 }
    summary { cursor: pointer; margin: 1rem 0 .5rem }
    footer { margin-top: 2rem }

    figure { margin: 0 }
    svg { display: block; width: 100%; overflow: visible }
    .chart { padding: 0 .4rem 0 3rem }
    .narrow { display: none }
    text { fill: var(--soft); font-size: 12px }
    line { stroke: var(--rule) }
    polyline {
      fill: none; stroke: var(--line); stroke-width: 2; stroke-linejoin: round;
      vector-effect: non-scaling-stroke; pointer-events: none
    }
    .met { fill: var(--l2) }
    .weight { fill: var(--weight) }
    .other { fill: transparent; stroke: var(--soft); stroke-opacity: .7 }

    .months { display: grid; grid-template-columns: repeat(auto-fit, minmax(4.2rem, 1fr)); gap: .4rem .7rem }
    .months figure { max-width: 12rem }
    .none { fill: var(--rule) }
    .rest { fill: var(--soft); background: var(--soft); opacity: .45 }
    .ahead { fill: none; stroke: var(--rule) }
    .l0 { fill: var(--l0); background: var(--l0) }
    .l1 { fill: var(--l1); background: var(--l1) }
    .l2 { fill: var(--l2); background: var(--l2) }
    .l3 { fill: var(--l3); background: var(--l3) }
    .legend { display: flex; flex-wrap: wrap; gap: 0 1rem }
    .legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .3rem; border-radius: 3px }
    .legend .rest { height: 3px; vertical-align: middle }

    table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
    tr { border-bottom: 1px solid var(--rule) }
    th, td { text-align: left; vertical-align: top; padding: .3rem .8rem .3rem 0 }
    .fasts th, .fasts td { white-space: nowrap }
    .fasts td:last-child { white-space: normal; overflow-wrap: anywhere; width: 100% }

    @media (max-width: 50rem) {
      .wide { display: none }
      .narrow { display: inline }
      /* Each fast's notes go on a line of their own, below its figures. */
      .fasts, .fasts tbody { display: block; font-size: .85rem }
      .fasts tr {
        display: grid; gap: 0 .4rem; padding: .3rem 0;
        grid-template-columns: repeat(2, minmax(0, 3fr)) repeat(var(--figures), minmax(0, 2fr))
      }
      .fasts th, .fasts td { padding: 0; white-space: normal }
      .fasts th:last-child, .fasts td:last-child:empty { display: none }
      .fasts td:last-child { grid-column: 1 / -1 }
    }
    """
}

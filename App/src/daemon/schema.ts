// Written by `ctl manual typescript`, from the daemon's schema.

export type GoalTimer = {
  phase: "idle" | "running" | "paused" | "finished";
  goal: number;
  start: string | null;
  end: string | null;
  record: string | null;
  goalReached: boolean;
  sharingStatus: "notShared" | "uploading" | "shared";
  sharingError?: string | null;
  run?: string | null;
  startOffset?: number;
  pausedAt?: string | null;
  paused?: number;
  overrun?: boolean;
  skipsSuspend?: boolean;
  chosenGoal?: number | null;
  note?: string | null;
  tags?: Array<string>;
  todo?: string | null;
};

export type Fast = {
  id: string;
  number: number;
  timer: string;
  start: string;
  end: string;
  goal: number | null;
  note: string | null;
  startOffset: number;
  endOffset: number;
  paused?: number;
  tags?: Array<string>;
  todo?: string | null;
  altered?: string | null;
};

export type Todo = {
  id: string;
  number: number;
  text: string;
  completed: boolean;
  due: string | null;
  dueAt: string | null;
  tags: Array<string>;
  created: string;
  altered: string | null;
  completedAt?: string | null;
  priority?: string | null;
  wait?: string | null;
  after?: Array<string>;
  repeat?: string | null;
  repeatFrom?: "due" | "done" | null;
  repeatDay?: number | null;
  repeatShift?: number;
  series?: string | null;
  next?: string | null;
  annotations?: Array<string>;
  contexts?: Array<string>;
  extras?: unknown;
};

export type Entry = {
  id: string;
  number: number;
  text: string;
  at: string;
  tags: Array<string>;
  offset?: number;
  altered?: string | null;
};

export type Reading = {
  id: string;
  number: number;
  kind: string;
  at: string;
  value: number;
  unit: string | null;
  note: string | null;
  offset?: number;
  altered?: string | null;
};

export type CalendarDay = {
  day: string;
  fasts: Array<Fast>;
  longestSeconds: number | null;
  shade: 0 | 1 | 2 | 3 | null;
  plan: {
    goal: number | null;
    start: string | null;
    rest: boolean;
  } | null;
  outcome: "kept" | "rest" | "running" | "open" | "notKept" | null;
  metGoal?: Array<number>;
};

export type Display = {
  clock: number;
  weight: string | null;
  water: string | null;
  weather: "metric" | "imperial";
};

export type Weather = {
  status: "unset" | "loading" | "ready" | "failed";
  error?: string | null;
  asked?: {
    name: string;
    region: string | null;
    country: string | null;
    countryCode: string | null;
    latitude: number | null;
    longitude: number | null;
    locationKey?: string | null;
  } | null;
  place?: {
    name: string;
    region: string | null;
    country: string | null;
    countryCode: string | null;
    latitude: number | null;
    longitude: number | null;
    locationKey?: string | null;
  } | null;
  alternatives?: Array<{
    name: string;
    region: string | null;
    country: string | null;
    countryCode: string | null;
    latitude: number | null;
    longitude: number | null;
    locationKey?: string | null;
  }>;
  updated?: string | null;
  provider?: "open-meteo" | "accuweather" | null;
  units?: "metric" | "imperial" | null;
  current?: {
    temperature: number | null;
    feelsLike: number | null;
    windSpeed: number | null;
    windDirection: string | null;
    rainChance: number | null;
    phrase: string | null;
    icon: number | null;
    symbol: string | null;
  } | null;
  days?: Array<{
    date: string;
    epoch: number | null;
    minimum: number | null;
    maximum: number | null;
    feelsLikeMinimum: number | null;
    feelsLikeMaximum: number | null;
    day: {
      temperature: number | null;
      feelsLike: number | null;
      windSpeed: number | null;
      windDirection: string | null;
      rainChance: number | null;
      phrase: string | null;
      icon: number | null;
      symbol: string | null;
    };
    night: {
      temperature: number | null;
      feelsLike: number | null;
      windSpeed: number | null;
      windDirection: string | null;
      rainChance: number | null;
      phrase: string | null;
      icon: number | null;
      symbol: string | null;
    };
  }>;
  nextRefresh?: string | null;
  failures?: number;
};

export type Hint = {
  request: unknown;
  purpose: string;
};

export type ViewHead = {
  fast: {
    phase: "idle" | "running" | "paused" | "finished";
    goal: number;
    start: string | null;
    end: string | null;
    record: string | null;
    goalReached: boolean;
    sharingStatus: "notShared" | "uploading" | "shared";
    sharingError?: string | null;
    run?: string | null;
    startOffset?: number;
    pausedAt?: string | null;
    paused?: number;
    overrun?: boolean;
    skipsSuspend?: boolean;
    chosenGoal?: number | null;
    note?: string | null;
    tags?: Array<string>;
    todo?: string | null;
    timer: string;
    goalAt: string | null;
    endOffset: number | null;
    lastEnd: string | null;
    lastEndOffset: number | null;
    windowEnd: string | null;
    plan?: {
      goal: number | null;
      start: string | null;
      rest: boolean;
    } | null;
    next?: {
      day: string;
      goal: number;
      start: string | null;
    } | null;
    staleAt?: string | null;
    runShownUntil?: string | null;
    windowShownUntil?: string | null;
  };
  lastingGoal: number;
  window: number | null;
  dayEnd: number;
  display: Display;
  alerts: {
    reminders: Array<string>;
    todos: Array<{
      at: string;
      number: number;
    }>;
  };
  acknowledged: Record<string, {
    upTo: number;
    refused?: Record<string, string> | null;
    permanentlyRefused?: Array<number>;
    appliedAfterAll?: Array<number>;
    restoredAway?: {
      first: number;
      last: number;
    } | null;
  }>;
  purges: number;
};

export type ViewTables = {
  summary: {
    firstDay: string;
    glance: {
      day: string;
      streak: number | null;
      weightTrendText: string | null;
      waterText: string | null;
      problems: Array<{
        kind: "syncConflicts" | "syncFailing" | "trackedSleep" | "cloudFailing";
        message: string;
        hints: Array<Hint>;
      }>;
    };
    plan: {
      weeks: Array<{
        from: string;
        days: Array<{
          weekday: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
          goal: number | null;
          start: string | null;
          rest: boolean;
          coveredBy: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
        }>;
      }>;
      rest: Array<{
        from: string;
        to: string;
      }>;
      next: {
        day: string;
        goal: number;
        start: string | null;
      } | null;
    };
    kinds: Array<{
      kind: string;
      count: number;
      latest: Reading;
      firstDay: string | null;
      ranges: Record<string, {
        unit: string | null;
        lines: Array<Array<{
          day: string;
          count: number;
          value: number;
          trend: number | null;
        }>>;
        trendText: string | null;
        changeText: string | null;
        perWeekText: string | null;
        count: number;
        readings: Array<{
          reading: Reading;
          text: string;
          isOutlier: boolean;
        }>;
      }>;
    }>;
    absentTodos: {
      open: number;
      completed: number;
    };
    thisWeek: {
      from: string;
      to: string;
      fasts: {
        period?: string | null;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number;
        planned: number;
        kept: number;
        open: number;
        rest: number;
        streak: number | null;
        days: Array<CalendarDay>;
        periods: Array<{
          period?: string | null;
          count: number;
          goalsMet: number;
          totalSeconds: number;
          averageSeconds: number;
          planned: number;
          kept: number;
          open: number;
          rest: number;
        }>;
      };
      weight: {
        period?: string | null;
        unit: string | null;
        count: number;
        average: number;
        lowest: number;
        highest: number;
        trend: number;
        change: number | null;
        perWeek: number | null;
        changeText: string | null;
      } | null;
      time: {
        from: string;
        to: string;
        count: number;
        totalSeconds: number;
        rows: Array<{
          day: string;
          label: string | null;
          seconds: number;
        }>;
        days: Array<{
          day: string;
          label: string | null;
          seconds: number;
        }>;
        labels: Array<{
          label: string | null;
          seconds: number;
        }>;
      };
      completed: Array<Todo>;
      entries: Array<Entry>;
      next: {
        goalAt: string | null;
        fast: {
          day: string;
          goal: number;
          start: string | null;
        } | null;
        rest: Array<{
          from: string;
          to: string;
        }>;
        due: Array<Todo>;
        overdue: Array<number>;
      };
      display: Display;
    };
    lastWeek: {
      from: string;
      to: string;
      fasts: {
        period?: string | null;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number;
        planned: number;
        kept: number;
        open: number;
        rest: number;
        streak: number | null;
        days: Array<CalendarDay>;
        periods: Array<{
          period?: string | null;
          count: number;
          goalsMet: number;
          totalSeconds: number;
          averageSeconds: number;
          planned: number;
          kept: number;
          open: number;
          rest: number;
        }>;
      };
      weight: {
        period?: string | null;
        unit: string | null;
        count: number;
        average: number;
        lowest: number;
        highest: number;
        trend: number;
        change: number | null;
        perWeek: number | null;
        changeText: string | null;
      } | null;
      time: {
        from: string;
        to: string;
        count: number;
        totalSeconds: number;
        rows: Array<{
          day: string;
          label: string | null;
          seconds: number;
        }>;
        days: Array<{
          day: string;
          label: string | null;
          seconds: number;
        }>;
        labels: Array<{
          label: string | null;
          seconds: number;
        }>;
      };
      completed: Array<Todo>;
      entries: Array<Entry>;
      next: {
        goalAt: string | null;
        fast: {
          day: string;
          goal: number;
          start: string | null;
        } | null;
        rest: Array<{
          from: string;
          to: string;
        }>;
        due: Array<Todo>;
        overdue: Array<number>;
      };
      display: Display;
    };
  };
  days: Record<string, {
    plan?: {
      goal: number | null;
      start: string | null;
      rest: boolean;
    } | null;
    outcome?: "kept" | "rest" | "running" | "open" | "notKept" | null;
    shade: 0 | 1 | 2 | 3 | null;
    fasts?: Array<{
      offset?: number;
      endShift?: number;
      goal?: number | null;
      isMissed?: boolean;
      start: number;
      seconds: number;
      note?: string | null;
      lacksNote?: boolean;
    }>;
    bar?: {
      from: string;
      to: string;
      count: number;
      goalsMet: number;
      seconds: number;
      goal: number | null;
    } | null;
  }>;
  periods: Record<string, {
    period?: string | null;
    count: number;
    goalsMet: number;
    totalSeconds: number;
    averageSeconds: number;
    planned: number;
    kept: number;
    open: number;
    rest: number;
    usualStart: string | null;
    usualEnd: string | null;
    medianSeconds: number | null;
    longestSeconds: number | null;
    longestStreak: number | null;
    goal?: number | null;
  }>;
  points: Record<string, {
    count: number;
    value: number;
    trend: number;
    beginsLine?: boolean;
  }>;
  readings: Record<string, {
    reading: Reading;
    text: string;
    isOutlier: boolean;
  }>;
  todos: Record<string, {
    todo: Todo;
    urgency: number;
    blockedBy?: Array<number>;
  }>;
  entries: Record<string, Entry>;
};

export type Outbox = {
  installation: string;
  serial: number;
  at: string;
  acknowledged: number;
  lacksTables?: boolean;
  hasMore?: boolean;
  entries: Array<{
    number: number;
    id: string;
    at: string;
    request: unknown;
    words?: unknown;
    fast?: {
      id?: string | null;
      start: string;
      end?: string | null;
      goal?: number | null;
      note?: string | null;
    } | null;
    isOfOwnRecord?: boolean;
    rewrites?: string | null;
    undoes?: number | null;
  }>;
};

export interface Actions {
  "start": {
    goal?: number | string;
    keep?: boolean;
    at?: string;
    overrun?: boolean;
    countSuspend?: boolean;
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "finish": {
    at?: string;
    note?: string;
    offerUndo?: boolean;
    timer?: string;
    run?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "save": {
    at?: string;
    note?: string;
    timer?: string;
    run?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "reset": {
    timer?: string;
    run?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "adjust": {
    start?: string;
    goal?: number | string;
    keep?: boolean;
    timer?: string;
    run?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "goal.set": {
    goal: number | string;
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "toggle": {
    goal?: number | string;
    offerUndo?: boolean;
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pause": {
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "resume": {
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "timer.remove": {
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "history.add": {
    start: string;
    end: string;
    goal?: number | string | null;
    note?: string | null;
    tags?: Array<string>;
    todo?: string | number | null;
    timer?: string;
    id?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "history.update": {
    id: string | number;
    start?: string;
    end?: string;
    goal?: number | string | null;
    note?: string | null;
    tags?: Array<string>;
    todo?: string | number | null;
    addTags?: Array<string>;
    removeTags?: Array<string>;
    replaces?: Record<string, unknown>;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "history.remove": {
    id: string | number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "plan.set": {
    days: Array<string>;
    goal?: number | string;
    start?: string | null;
    rest?: boolean;
    from?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "plan.off": {
    from?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "rest.add": {
    from?: string;
    to?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "rest.remove": {
    from?: string;
    to?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pomodoro.start": {
    label?: string | null;
    todo?: string | number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pomodoro.label": {
    label?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pomodoro.pause": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pomodoro.resume": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pomodoro.skip": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "pomodoro.stop": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "track.start": {
    note?: string | null;
    tags?: Array<string>;
    todo?: string | number | null;
    at?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "track.continue": {
    id?: string | number;
    at?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "track.update": {
    note?: string | null;
    tags?: Array<string>;
    todo?: string | number | null;
    addTags?: Array<string>;
    removeTags?: Array<string>;
    start?: string;
    run?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "track.keep": {
    keep: "all" | "awake" | "before";
    sleep?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "todo.add": {
    undoable?: boolean;
    text: string;
    completed?: boolean;
    due?: string | null;
    tags?: Array<string>;
    priority?: string | null;
    repeat?: string | null;
    repeatFrom?: "due" | "done";
    wait?: string | null;
    after?: Array<string | number>;
    annotations?: Array<string>;
    id?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
  };
  "todo.update": {
    undoable?: boolean;
    id: string | number;
    text?: string;
    completed?: boolean;
    due?: string | null;
    tags?: Array<string>;
    priority?: string | null;
    repeat?: string | null;
    repeatFrom?: "due" | "done";
    wait?: string | null;
    after?: Array<string | number>;
    annotations?: Array<string>;
    addTags?: Array<string>;
    removeTags?: Array<string>;
    addAfter?: Array<string | number>;
    removeAfter?: Array<string | number>;
    replaces?: Record<string, unknown>;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
  };
  "todo.annotate": {
    id: string | number;
    text: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "todo.remove": {
    id: string | number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "todo.filter": {
    filter: "all" | "active" | "completed";
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "entry.add": {
    text: string;
    at?: string;
    tags?: Array<string>;
    findTags?: boolean;
    id?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "entry.update": {
    id: string | number;
    text?: string;
    at?: string;
    tags?: Array<string>;
    addTags?: Array<string>;
    removeTags?: Array<string>;
    findTags?: boolean;
    replaces?: Record<string, unknown>;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "entry.remove": {
    id: string | number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "measurement.add": {
    kind: string;
    value: number;
    unit?: string | null;
    at?: string;
    note?: string | null;
    id?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "measurement.update": {
    id: string | number;
    kind?: string;
    value?: number;
    unit?: string | null;
    at?: string;
    note?: string | null;
    replaces?: Record<string, unknown>;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "measurement.remove": {
    id: string | number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "tag.add": {
    name: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "tag.rename": {
    name: string;
    to: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "tag.remove": {
    name: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "tag.replace": {
    tags: Array<string>;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "share": {
    timer?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "weather.place": {
    name?: string;
    latitude?: number;
    longitude?: number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "weather.refresh": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "cloud.store": {
    showsCode?: boolean;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "cloud.list": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "cloud.restore": {
    copy?: string;
    day?: string;
    deleted?: boolean;
    code?: string;
    needsAllKeys?: boolean;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "phone.setup": {
    url: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "phone.check": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "phone.off": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "app.pair": {
    relay: string;
    url?: string;
    name?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "app.check": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "app.unpair": {
    name: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.setup": {
    target: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.join": {
    target: string;
    code: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.now": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.keep": {
    id: string;
    version: "current" | "other" | "both" | "earlier" | "later";
    end?: string;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.undo": {
    rev?: number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.rekey": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "sync.leave": {
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "import": {
    records?: Record<string, unknown>;
    more?: boolean;
    dryRun?: boolean;
    allMatches?: boolean;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "undo": {
    rev?: number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "redo": {
    rev?: number;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "wipe": {
    confirm?: boolean;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
  "purge": {
    confirm?: boolean;
    discard?: boolean;
    ref?: string | number | boolean | null;
    once?: string;
    ifRev?: number;
    ifPath?: string;
    undoable?: boolean;
  };
}

export interface Queries {
  "status": {
    timer?: string;
    ref?: string | number | boolean | null;
  };
  "goal": {
    timer?: string;
    ref?: string | number | boolean | null;
  };
  "history": {
    timer?: string;
    from?: string;
    to?: string;
    limit?: number;
    running?: boolean;
    tag?: string;
    tags?: Array<string>;
    withoutTags?: Array<string>;
    search?: string;
    ref?: string | number | boolean | null;
  };
  "stats": {
    from?: string;
    to?: string;
    now?: string;
    ref?: string | number | boolean | null;
  };
  "periods": {
    by: "day" | "week" | "month" | "year" | "goal" | "weekday";
    timer?: string;
    from?: string;
    to?: string;
    limit?: number;
    ref?: string | number | boolean | null;
  };
  "timer.totals": {
    timer?: string;
    from?: string;
    to?: string;
    limit?: number;
    ref?: string | number | boolean | null;
  };
  "plan": {
    from?: string;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "pomodoro": {
    ref?: string | number | boolean | null;
  };
  "todos": {
    ref?: string | number | boolean | null;
    filter?: "all" | "active" | "completed";
    waiting?: "hidden" | "included" | "only";
    blocked?: "hidden" | "included" | "only";
    tag?: string;
    tags?: Array<string>;
    withoutTags?: Array<string>;
    search?: string;
    priorities?: Array<string>;
    dueFrom?: string;
    dueBy?: string;
    doneFrom?: string;
    doneBy?: string;
    hasDue?: boolean;
    overdue?: boolean;
    repeats?: boolean;
    limit?: number;
    completedLimit?: number;
    at?: string;
    zone?: string;
  };
  "todo": {
    id: string | number;
    ref?: string | number | boolean | null;
  };
  "todo.counts": {
    tag?: string;
    tags?: Array<string>;
    withoutTags?: Array<string>;
    search?: string;
    priorities?: Array<string>;
    dueFrom?: string;
    dueBy?: string;
    doneFrom?: string;
    doneBy?: string;
    hasDue?: boolean;
    overdue?: boolean;
    repeats?: boolean;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "entries": {
    from?: string;
    to?: string;
    onThisDay?: string;
    tag?: string;
    tags?: Array<string>;
    withoutTags?: Array<string>;
    search?: string;
    limit?: number;
    ref?: string | number | boolean | null;
  };
  "measurements": {
    kind?: string;
    from?: string;
    to?: string;
    limit?: number;
    ref?: string | number | boolean | null;
  };
  "measurement.trend": {
    kind: string;
    unit?: string;
    from?: string;
    to?: string;
    ref?: string | number | boolean | null;
  };
  "measurement.periods": {
    kind: string;
    by: "day" | "week" | "month" | "year";
    from?: string;
    to?: string;
    limit?: number;
    ref?: string | number | boolean | null;
  };
  "measurement.kinds": {
    ref?: string | number | boolean | null;
  };
  "tags": {
    limit?: number;
    ref?: string | number | boolean | null;
  };
  "cloud.copies": {
    ref?: string | number | boolean | null;
  };
  "cloud.code": {
    ref?: string | number | boolean | null;
  };
  "phone": {
    ref?: string | number | boolean | null;
  };
  "phone.link": {
    ref?: string | number | boolean | null;
  };
  "app.devices": {
    ref?: string | number | boolean | null;
  };
  "app.link": {
    name?: string;
    ref?: string | number | boolean | null;
  };
  "sync": {
    ref?: string | number | boolean | null;
  };
  "sync.conflicts": {
    ref?: string | number | boolean | null;
  };
  "sync.log": {
    ref?: string | number | boolean | null;
  };
  "sync.code": {
    ref?: string | number | boolean | null;
  };
  "export": {
    from?: string;
    to?: string;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "record": {
    kind: "timers" | "history" | "plan" | "restDays" | "sleeps" | "todos" | "entries" | "measurements" | "tags";
    id: string | number;
    of?: string;
    ref?: string | number | boolean | null;
  };
  "version": {
    ref?: string | number | boolean | null;
  };
  "schema": {
    ref?: string | number | boolean | null;
  };
  "log": {
    limit?: number;
    since?: number;
    steps?: boolean;
    ref?: string | number | boolean | null;
  };
  "health": {
    ref?: string | number | boolean | null;
  };
  "purge": {
    ref?: string | number | boolean | null;
  };
  "today": {
    limit?: number;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "active": {
    ref?: string | number | boolean | null;
  };
  "display": {
    ref?: string | number | boolean | null;
  };
  "calendar": {
    from: string;
    to: string;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "report": {
    from?: string;
    to?: string;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "years": {
    ref?: string | number | boolean | null;
  };
  "review": {
    from?: string;
    to?: string;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "trends": {
    period?: "day" | "week" | "month" | "year";
    day?: string;
    lastDays?: number;
    kind?: string;
    limit?: number;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "track": {
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "timesheet": {
    from?: string;
    to?: string;
    by?: "day" | "label" | "tag";
    tag?: string;
    tags?: Array<string>;
    withoutTags?: Array<string>;
    search?: string;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "search": {
    tag?: string;
    tags?: Array<string>;
    withoutTags?: Array<string>;
    search?: string;
    from?: string;
    to?: string;
    limit?: number;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
  "parse": {
    as: "todo" | "filter" | "entry" | "search" | "start" | "finish" | "adjust" | "timer" | "track" | "pause" | "resume" | "goal" | "plan" | "rest" | "history" | "measurement" | "action";
    text?: string;
    words?: Array<string>;
    fields?: Record<string, string | number | boolean>;
    id?: string | number | Array<unknown>;
    at?: string;
    zone?: string;
    ref?: string | number | boolean | null;
  };
}

export interface Results {
  "status": {
    phase: "idle" | "running" | "paused" | "finished";
    goal: number;
    start: string | null;
    end: string | null;
    record: string | null;
    goalReached: boolean;
    sharingStatus: "notShared" | "uploading" | "shared";
    sharingError?: string | null;
    run?: string | null;
    startOffset?: number;
    pausedAt?: string | null;
    paused?: number;
    overrun?: boolean;
    skipsSuspend?: boolean;
    chosenGoal?: number | null;
    note?: string | null;
    tags?: Array<string>;
    todo?: string | null;
    timer: string;
    goalAt: string | null;
    endOffset: number | null;
    lastEnd: string | null;
    lastEndOffset: number | null;
    windowEnd: string | null;
    plan?: {
      goal: number | null;
      start: string | null;
      rest: boolean;
    } | null;
    next?: {
      day: string;
      goal: number;
      start: string | null;
    } | null;
    staleAt?: string | null;
    runShownUntil?: string | null;
    windowShownUntil?: string | null;
    stage: "idle" | "running" | "paused" | "reached" | "finished";
    elapsed: number;
    remaining: number;
    progress: number;
    sinceLast: number | null;
    others: Record<string, GoalTimer>;
    pomodoro?: {
      phase: "work" | "break" | "longBreak" | "ready";
      round: number;
      rounds: number;
      label: string | null;
      todo?: string | null;
      since: string;
      run?: string | null;
    } | null;
    stopwatch?: GoalTimer | null;
  };
  "goal": {
    timer: string;
    goal: number;
    weekdays: {
      monday?: number | null;
      tuesday?: number | null;
      wednesday?: number | null;
      thursday?: number | null;
      friday?: number | null;
      saturday?: number | null;
      sunday?: number | null;
    };
    planned?: boolean;
  };
  "history": Array<{
    id: string;
    number: number;
    timer: string;
    start: string;
    end: string;
    goal: number | null;
    note: string | null;
    startOffset: number;
    endOffset: number;
    paused?: number;
    tags?: Array<string>;
    todo?: string | null;
    altered?: string | null;
    length: number;
    plannedDay?: string | null;
    entries?: Array<Entry>;
  } | {
    id: unknown;
    number: unknown;
    end: unknown;
    note: string | null;
    tags?: Array<string>;
    todo?: string | null;
    timer: string;
    start: string;
    startOffset: number;
    goal: number;
    length: number;
    running: boolean;
    entries?: Array<Entry>;
  }>;
  "stats": {
    count: number;
    goalsMet: number;
    totalSeconds: number;
    averageSeconds: number;
    usualStart: string | null;
    usualEnd: string | null;
    longestSeconds: number;
    currentStreak: number | null;
    longestStreak: number | null;
    change: {
      from: string;
      to: string;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number | null;
    } | null;
    goals?: Array<{
      period?: string | null;
      goal?: number | null;
      weekday?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number;
      usualStart: string | null;
      usualEnd: string | null;
      change: {
        from: string;
        to: string;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number | null;
      } | null;
      mixesGoals?: boolean;
    }>;
  };
  "periods": Array<{
    period?: string | null;
    goal?: number | null;
    weekday?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
    count: number;
    goalsMet: number;
    totalSeconds: number;
    averageSeconds: number;
    usualStart: string | null;
    usualEnd: string | null;
    change: {
      from: string;
      to: string;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number | null;
    } | null;
    mixesGoals?: boolean;
  }>;
  "timer.totals": {
    timer: string;
    count: number;
    goalsMet: number;
    totalSeconds: number;
    averageSeconds: number;
    days: Array<{
      day: string;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number;
      labels: Array<{
        label: string | null;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number;
      }>;
    }>;
    labels: Array<{
      label: string | null;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number;
    }>;
  };
  "plan": {
    weeks: Array<{
      from: string;
      days: Array<{
        weekday: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
        goal: number | null;
        start: string | null;
        rest: boolean;
        coveredBy: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
      }>;
    }>;
    rest: Array<{
      from: string;
      to: string;
    }>;
    next: {
      day: string;
      goal: number;
      start: string | null;
    } | null;
  };
  "pomodoro": {
    phase: "work" | "break" | "longBreak" | "ready";
    round: number;
    rounds: number;
    label: string | null;
    todo?: string | null;
    since: string;
    run?: string | null;
    timer: GoalTimer | null;
    skipsBreak?: boolean;
  } | null;
  "todos": Array<{
    id: string;
    number: number;
    text: string;
    completed: boolean;
    due: string | null;
    dueAt: string | null;
    tags: Array<string>;
    created: string;
    altered: string | null;
    completedAt?: string | null;
    priority?: string | null;
    wait?: string | null;
    after?: Array<string>;
    repeat?: string | null;
    repeatFrom?: "due" | "done" | null;
    repeatDay?: number | null;
    repeatShift?: number;
    series?: string | null;
    next?: string | null;
    annotations?: Array<string>;
    contexts?: Array<string>;
    extras?: unknown;
    blockedBy?: Array<number>;
  }>;
  "todo": {
    id: string;
    number: number;
    text: string;
    completed: boolean;
    due: string | null;
    dueAt: string | null;
    tags: Array<string>;
    created: string;
    altered: string | null;
    completedAt?: string | null;
    priority?: string | null;
    wait?: string | null;
    after?: Array<string>;
    repeat?: string | null;
    repeatFrom?: "due" | "done" | null;
    repeatDay?: number | null;
    repeatShift?: number;
    series?: string | null;
    next?: string | null;
    annotations?: Array<string>;
    contexts?: Array<string>;
    extras?: unknown;
    blockedBy?: Array<number>;
    prerequisites?: Array<Todo>;
    blocks?: Array<number>;
    secondsSpent?: number;
    run?: string | null;
  };
  "todo.counts": {
    open: number;
    waiting: number;
    blocked?: number;
    completed: number;
    filter: "all" | "active" | "completed";
  };
  "entries": Array<{
    id: string;
    number: number;
    text: string;
    at: string;
    tags: Array<string>;
    offset?: number;
    altered?: string | null;
    lines?: Array<string>;
    otherLines?: number;
  }>;
  "measurements": Array<Reading>;
  "measurement.trend": {
    unit: string | null;
    days: Array<{
      day: string;
      count: number;
      value: number;
      trend: number | null;
    }>;
    outliers: Array<number>;
    change: {
      from: string;
      to: string;
      earlier: number;
      latest: number;
      perWeek: number | null;
    } | null;
  };
  "measurement.periods": Array<{
    period?: string | null;
    unit: string | null;
    count: number;
    average: number;
    lowest: number;
    highest: number;
    trend: number;
    change: number | null;
  }>;
  "measurement.kinds": Array<{
    kind: string;
    count: number;
    latest: Reading;
  }>;
  "tags": Array<{
    name: string;
    todos: number;
    entries: number;
    runs?: number;
    count: number;
  }>;
  "cloud.copies": {
    isBusy: boolean;
    copies: Array<{
      name: string;
      device: string;
      at: string;
      size: number | null;
      isOwn: boolean;
      isEncrypted: boolean;
      lacksKey: boolean;
    }>;
    error?: string | null;
  };
  "cloud.code": {
    code: string;
    isJoinCode: boolean;
    isNew: boolean;
  };
  "phone": {
    status: "unset" | "checking" | "ready" | "failed" | "leaving";
    server?: string | null;
    problem?: "unreachable" | "quota" | "login" | "tapsForbidden" | "appForbidden" | "tooOld" | "unsuitable" | "clock" | "topicsLost" | null;
    error?: string | null;
    cure?: string | null;
    hints?: Array<Hint>;
    isUpToDate?: boolean;
    alertAt?: string | null;
    alertInRangeAt?: string | null;
    reminderAt?: string | null;
    taps?: Array<{
      button: "start" | "finish";
      at: string;
      outcome: "waiting" | "applied" | "undone" | "doubled" | "alreadyRunning" | "notRunning" | "unfinished" | "superseded" | "conflicting" | "erased";
      waits?: boolean;
      fast?: number | null;
    }>;
    gap?: {
      from: string;
      to: string;
    } | null;
    withdrawalErrors?: Array<string>;
  };
  "phone.link": {
    server: string;
    topic: string;
    subscribe: string;
    app: string;
  };
  "app.devices": Array<{
    name: string;
    stage: "trial" | "refused" | "active" | "retired";
    relay: string;
    url: string;
    heard: string | null;
    isUpToDate: boolean;
    alertAt: string | null;
    problem?: "unreachable" | "quota" | "login" | "tapsForbidden" | "appForbidden" | "tooOld" | "unsuitable" | "clock" | "topicsLost" | null;
    error?: string | null;
    cure?: string | null;
  }>;
  "app.link": {
    name: string;
    link: string;
    alerts: {
      server: string;
      topic: string;
      subscribe: string;
      app: string;
    };
  };
  "sync": {
    status: "unset" | "joining" | "ready" | "failed";
    conflicts?: number;
    error?: string | null;
    hints?: Array<Hint>;
    failingSince?: string | null;
    target?: string | null;
    isAutomatic: boolean;
    isBusy: boolean;
    progress?: string | null;
    refusal?: string | null;
    refusalHints?: Array<Hint>;
    lastRound?: string | null;
    unsent: number;
    waiting?: number;
    isPurgePending?: boolean;
    machines: Array<{
      id: string;
      name: string;
      heard: string;
      isThis: boolean;
      hasCaughtUp: boolean | null;
      isMissingFiles?: boolean;
      needsUpgrade?: boolean;
    }>;
    refusedFiles?: Array<{
      name: string;
      size?: number | null;
      modified?: number | null;
      fault?: "altered" | "otherKey" | "newerFormat" | "tooLarge" | null;
      goneSince?: string | null;
    }>;
    lastJoin?: {
      rev: number;
      at: string;
      machines: Array<string>;
      added: number;
      changed: number;
      removed: number;
      changedFast?: boolean;
      isJoin?: boolean;
    } | null;
    strayKeys?: Array<string>;
    wipedTarget?: string | null;
  };
  "sync.conflicts": Array<{
    id: string;
    reason: "edited" | "deleted" | "overlap" | "unfinished";
    kind: string;
    record: string;
    number: number | null;
    label?: string | null;
    field: string | null;
    current: {
      text: string | null;
      machine?: string | null;
      at?: string | null;
      record?: string | null;
      number?: number | null;
      start?: string | null;
    };
    other: {
      text: string | null;
      machine?: string | null;
      at?: string | null;
      record?: string | null;
      number?: number | null;
      start?: string | null;
    };
  }>;
  "sync.log": Array<{
    rev: number;
    at: string;
    machines: Array<string>;
    added: number;
    changed: number;
    removed: number;
    changedFast?: boolean;
    isJoin?: boolean;
  }>;
  "sync.code": {
    code: string;
  };
  "export": {
    timers?: Record<string, GoalTimer>;
    history?: Record<string, Fast>;
    plan?: Record<string, {
      id: string;
      number: number;
      from: string;
      days: Array<"monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday">;
      goal: number | null;
      start: string | null;
      order: number;
    }>;
    restDays?: Record<string, {
      id: string;
      number: number;
      day: string;
    }>;
    pomodoro?: {
      phase: "work" | "break" | "longBreak" | "ready";
      round: number;
      rounds: number;
      label: string | null;
      todo?: string | null;
      since: string;
      run?: string | null;
    };
    sleeps?: Record<string, {
      id: string;
      run: string;
      from: string;
      to: string;
    }>;
    todos?: Record<string, Todo>;
    filter?: "all" | "active" | "completed";
    entries?: Record<string, Entry>;
    measurements?: Record<string, Reading>;
    tags?: Record<string, {
      name: string;
    }>;
    weather?: Weather;
    cloud?: {
      status: "unset" | "storing" | "stored" | "restoring" | "restored" | "failed";
      stored?: string | null;
      added?: number;
      deleted?: number;
      error?: string | null;
      remarks?: Array<string>;
      wasRestoring?: boolean;
      lacksKey?: boolean;
      isCodeUnseen?: boolean;
    };
    phone?: {
      status: "unset" | "checking" | "ready" | "failed" | "leaving";
      server?: string | null;
      problem?: "unreachable" | "quota" | "login" | "tapsForbidden" | "appForbidden" | "tooOld" | "unsuitable" | "clock" | "topicsLost" | null;
      error?: string | null;
      cure?: string | null;
      hints?: Array<Hint>;
    };
    app?: {
      status: "unset" | "checking" | "ready" | "failed" | "leaving";
      error?: string | null;
    };
    sync?: {
      status: "unset" | "joining" | "ready" | "failed";
      conflicts?: number;
      error?: string | null;
      hints?: Array<Hint>;
      failingSince?: string | null;
    };
    vigil: number;
  };
  "record": GoalTimer | Fast | {
    id: string;
    number: number;
    from: string;
    days: Array<"monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday">;
    goal: number | null;
    start: string | null;
    order: number;
  } | {
    id: string;
    number: number;
    day: string;
  } | {
    id: string;
    run: string;
    from: string;
    to: string;
  } | Todo | Entry | Reading | {
    name: string;
  };
  "version": {
    version: string;
    protocol: number;
    format: number;
  };
  "schema": unknown;
  "log": Array<{
    rev: number;
    at: string;
    cause: string;
    summary: string;
    text: string;
    events: Array<Record<string, string>>;
    undoable: boolean;
    unreadable?: boolean;
    label?: string | null;
  }>;
  "health": {
    version: string;
    pid: number;
    connections: number;
    database: {
      path: string | null;
      lastBackup: string | null;
      backupError: string | null;
      setAside?: {
        count: number;
        rows: Array<{
          kind: string;
          key: string;
          reason: string;
        }>;
      } | null;
      error?: string | null;
    };
    utcOffset: number | null;
    configurationProblems: Array<string>;
    configurationIsCurrent: boolean;
    configurationFolder: string | null;
    notifications: {
      bus: string | null;
      waiting: number;
      error: string | null;
    };
    hookFailures: Array<{
      hook: string;
      at: string;
      error: string;
    }>;
  };
  "purge": {
    isBusy: boolean;
    pending: Array<string>;
    left: Array<string>;
    remarks?: Array<string>;
    hints?: Array<Hint>;
  };
  "today": {
    day: string;
    status: {
      phase: "idle" | "running" | "paused" | "finished";
      goal: number;
      start: string | null;
      end: string | null;
      record: string | null;
      goalReached: boolean;
      sharingStatus: "notShared" | "uploading" | "shared";
      sharingError?: string | null;
      run?: string | null;
      startOffset?: number;
      pausedAt?: string | null;
      paused?: number;
      overrun?: boolean;
      skipsSuspend?: boolean;
      chosenGoal?: number | null;
      note?: string | null;
      tags?: Array<string>;
      todo?: string | null;
      timer: string;
      goalAt: string | null;
      endOffset: number | null;
      lastEnd: string | null;
      lastEndOffset: number | null;
      windowEnd: string | null;
      plan?: {
        goal: number | null;
        start: string | null;
        rest: boolean;
      } | null;
      next?: {
        day: string;
        goal: number;
        start: string | null;
      } | null;
      staleAt?: string | null;
      runShownUntil?: string | null;
      windowShownUntil?: string | null;
      stage: "idle" | "running" | "paused" | "reached" | "finished";
      elapsed: number;
      remaining: number;
      progress: number;
      sinceLast: number | null;
      others: Record<string, GoalTimer>;
      pomodoro?: {
        phase: "work" | "break" | "longBreak" | "ready";
        round: number;
        rounds: number;
        label: string | null;
        todo?: string | null;
        since: string;
        run?: string | null;
      } | null;
      stopwatch?: GoalTimer | null;
    };
    active: {
      phase: "idle" | "running" | "paused" | "finished";
      goal: number;
      start: string | null;
      end: string | null;
      record: string | null;
      goalReached: boolean;
      sharingStatus: "notShared" | "uploading" | "shared";
      sharingError?: string | null;
      run?: string | null;
      startOffset?: number;
      pausedAt?: string | null;
      paused?: number;
      overrun?: boolean;
      skipsSuspend?: boolean;
      chosenGoal?: number | null;
      note?: string | null;
      tags?: Array<string>;
      todo?: string | null;
      timer: string;
      goalAt: string | null;
      endOffset: number | null;
      lastEnd: string | null;
      lastEndOffset: number | null;
      windowEnd: string | null;
      plan?: {
        goal: number | null;
        start: string | null;
        rest: boolean;
      } | null;
      next?: {
        day: string;
        goal: number;
        start: string | null;
      } | null;
      staleAt?: string | null;
      runShownUntil?: string | null;
      windowShownUntil?: string | null;
      stage: "idle" | "running" | "paused" | "reached" | "finished";
      elapsed: number;
      remaining: number;
      progress: number;
      sinceLast: number | null;
      others: Record<string, GoalTimer>;
      pomodoro?: {
        phase: "work" | "break" | "longBreak" | "ready";
        round: number;
        rounds: number;
        label: string | null;
        todo?: string | null;
        since: string;
        run?: string | null;
      } | null;
      stopwatch?: GoalTimer | null;
    };
    plan: {
      goal: number | null;
      start: string | null;
      rest: boolean;
    } | null;
    startGoal: number;
    canShare: boolean;
    streak: number | null;
    secondsTracked?: number;
    due: Array<Todo>;
    overdue: Array<number>;
    dueButBlocked?: number;
    open: number;
    weight: Reading | null;
    weightText: string | null;
    weightTrend: {
      from: string;
      to: string;
      earlier: number;
      latest: number;
      perWeek: number | null;
    } | null;
    weightTrendText: string | null;
    water: number | null;
    waterText: string | null;
    weather: Weather;
    weatherStaleAt: string | null;
    sync: {
      status: "unset" | "joining" | "ready" | "failed";
      conflicts?: number;
      error?: string | null;
      hints?: Array<Hint>;
      failingSince?: string | null;
    };
    problems: Array<{
      kind: "syncConflicts" | "syncFailing" | "trackedSleep" | "cloudFailing";
      message: string;
      hints: Array<Hint>;
    }>;
    display: Display;
  };
  "active": {
    phase: "idle" | "running" | "paused" | "finished";
    goal: number;
    start: string | null;
    end: string | null;
    record: string | null;
    goalReached: boolean;
    sharingStatus: "notShared" | "uploading" | "shared";
    sharingError?: string | null;
    run?: string | null;
    startOffset?: number;
    pausedAt?: string | null;
    paused?: number;
    overrun?: boolean;
    skipsSuspend?: boolean;
    chosenGoal?: number | null;
    note?: string | null;
    tags?: Array<string>;
    todo?: string | null;
    timer: string;
    goalAt: string | null;
    endOffset: number | null;
    lastEnd: string | null;
    lastEndOffset: number | null;
    windowEnd: string | null;
    plan?: {
      goal: number | null;
      start: string | null;
      rest: boolean;
    } | null;
    next?: {
      day: string;
      goal: number;
      start: string | null;
    } | null;
    staleAt?: string | null;
    runShownUntil?: string | null;
    windowShownUntil?: string | null;
    stage: "idle" | "running" | "paused" | "reached" | "finished";
    elapsed: number;
    remaining: number;
    progress: number;
    sinceLast: number | null;
    others: Record<string, GoalTimer>;
    pomodoro?: {
      phase: "work" | "break" | "longBreak" | "ready";
      round: number;
      rounds: number;
      label: string | null;
      todo?: string | null;
      since: string;
      run?: string | null;
    } | null;
    stopwatch?: GoalTimer | null;
  };
  "display": Display;
  "calendar": Array<CalendarDay>;
  "report": {
    statistics: {
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number;
      usualStart: string | null;
      usualEnd: string | null;
      longestSeconds: number;
      currentStreak: number | null;
      longestStreak: number | null;
      change: {
        from: string;
        to: string;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number | null;
      } | null;
      goals?: Array<{
        period?: string | null;
        goal?: number | null;
        weekday?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number;
        usualStart: string | null;
        usualEnd: string | null;
        change: {
          from: string;
          to: string;
          count: number;
          goalsMet: number;
          totalSeconds: number;
          averageSeconds: number | null;
        } | null;
        mixesGoals?: boolean;
      }>;
    };
    history: Array<{
      id: string;
      number: number;
      timer: string;
      start: string;
      end: string;
      goal: number | null;
      note: string | null;
      startOffset: number;
      endOffset: number;
      paused?: number;
      tags?: Array<string>;
      todo?: string | null;
      altered?: string | null;
      length: number;
      plannedDay?: string | null;
      entries?: Array<Entry>;
    } | {
      id: unknown;
      number: unknown;
      end: unknown;
      note: string | null;
      tags?: Array<string>;
      todo?: string | null;
      timer: string;
      start: string;
      startOffset: number;
      goal: number;
      length: number;
      running: boolean;
      entries?: Array<Entry>;
    }>;
    weights: {
      unit: string | null;
      days: Array<{
        day: string;
        count: number;
        value: number;
        trend: number | null;
      }>;
      outliers: Array<number>;
      change: {
        from: string;
        to: string;
        earlier: number;
        latest: number;
        perWeek: number | null;
      } | null;
    };
    lengths: Array<{
      goal: number | null;
      window: number;
      lines: Array<Array<{
        day: string;
        seconds: number;
      }>>;
    }>;
    chartFrom: string | null;
    chartTo: string | null;
  };
  "years": Array<number>;
  "review": {
    from: string;
    to: string;
    fasts: {
      period?: string | null;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number;
      planned: number;
      kept: number;
      open: number;
      rest: number;
      streak: number | null;
      days: Array<CalendarDay>;
      periods: Array<{
        period?: string | null;
        count: number;
        goalsMet: number;
        totalSeconds: number;
        averageSeconds: number;
        planned: number;
        kept: number;
        open: number;
        rest: number;
      }>;
    };
    weight: {
      period?: string | null;
      unit: string | null;
      count: number;
      average: number;
      lowest: number;
      highest: number;
      trend: number;
      change: number | null;
      perWeek: number | null;
      changeText: string | null;
    } | null;
    time: {
      from: string;
      to: string;
      count: number;
      totalSeconds: number;
      rows: Array<{
        day: string;
        label: string | null;
        seconds: number;
      }>;
      days: Array<{
        day: string;
        label: string | null;
        seconds: number;
      }>;
      labels: Array<{
        label: string | null;
        seconds: number;
      }>;
    };
    completed: Array<Todo>;
    entries: Array<Entry>;
    next: {
      goalAt: string | null;
      fast: {
        day: string;
        goal: number;
        start: string | null;
      } | null;
      rest: Array<{
        from: string;
        to: string;
      }>;
      due: Array<Todo>;
      overdue: Array<number>;
    };
    display: Display;
  };
  "trends": {
    from: string;
    to: string;
    today: string;
    earlier: string | null;
    later: string | null;
    period?: string | null;
    count: number;
    goalsMet: number;
    totalSeconds: number;
    averageSeconds: number;
    planned: number;
    kept: number;
    open: number;
    rest: number;
    usualStart: string | null;
    usualEnd: string | null;
    medianSeconds: number | null;
    longestSeconds: number | null;
    longestStreak: number | null;
    by: "day" | "week" | "month" | "year";
    bars: Array<{
      from: string;
      to: string;
      count: number;
      goalsMet: number;
      seconds: number;
      goal: number | null;
    }>;
    shades?: Array<0 | 1 | 2 | 3 | null>;
    periods?: Array<{
      period?: string | null;
      count: number;
      goalsMet: number;
      totalSeconds: number;
      averageSeconds: number;
      planned: number;
      kept: number;
      open: number;
      rest: number;
    }>;
    series?: {
      unit: string | null;
      lines: Array<Array<{
        day: string;
        count: number;
        value: number;
        trend: number | null;
      }>>;
      trendText: string | null;
      changeText: string | null;
      perWeekText: string | null;
      count: number;
      readings: Array<{
        reading: Reading;
        text: string;
        isOutlier: boolean;
      }>;
    } | null;
  };
  "track": {
    at: string;
    stopwatch: GoalTimer | null;
    last: Fast | null;
    secondsToday: number;
    isCounting: boolean;
    problems: Array<{
      kind: "syncConflicts" | "syncFailing" | "trackedSleep" | "cloudFailing";
      message: string;
      hints: Array<Hint>;
    }>;
  };
  "timesheet": {
    from: string;
    to: string;
    count: number;
    totalSeconds: number;
    rows: Array<{
      day: string;
      label: string | null;
      seconds: number;
    }>;
    days: Array<{
      day: string;
      label: string | null;
      seconds: number;
    }>;
    labels: Array<{
      label: string | null;
      seconds: number;
    }>;
  };
  "search": Array<{
    kind: "todos" | "entries" | "history" | "measurements";
    id: string;
    number: number;
    title: string;
    at: string;
    tags: Array<string>;
    timer?: string | null;
    lines?: Array<string>;
    otherLines?: number;
  }>;
  "parse": {
    action?: unknown;
    query?: unknown;
    summary: string;
    remarks?: Array<string>;
  };
}

export const queriesWithZone: readonly (keyof Queries)[] = ["plan","todos","todo.counts","export","today","calendar","report","review","trends","track","timesheet","search","parse"];

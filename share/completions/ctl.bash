# shellcheck shell=bash
# Prints the names of the timers or the tags, each after a prefix.
_vigil_names() {
  local subcommand=$1 prefix=$2 name
  "${program/#\~/$HOME}" "$subcommand" --names 2>/dev/null | while IFS= read -r name; do
    printf '%s\n' "$prefix$name"
  done
  return 0
}

# Prints what may come in place of the word being typed, or fails if that is a file's name.
_vigil_words() {
  local program=$1 position=$2 subcommand=$3 first_operand=$4 word_before=$5 word=$6
  # As one digit it is matched by ?, which cannot run on into the other words as * would.
  if [ "$position" -gt 9 ]; then position=9; fi
  case "$position:$subcommand:$first_operand:${word_before//[=:]/}:$word" in
    1:*) printf '%s\n' 'today' 'live' 'app' 'start' 'stop' 'cancel' 'toggle' 'adjust' 'goal' 'plan' 'rest' 'status' 'timer' 'pause' 'resume' 'pomodoro' 'track' 'phone' 'share' 'history' 'stats' 'timesheet' 'review' 'report' 'todo' 'journal' 'search' 'weight' 'measure' 'tags' 'weather' 'undo' 'redo' 'log' 'import' 'export' 'sync' 'cloud' 'config' 'doctor' 'manual' 'bar' 'send' 'get' 'watch' 'wait' '--help' '--version' ;;
    2:help:*) printf '%s\n' 'today' 'live' 'app' 'start' 'stop' 'cancel' 'toggle' 'adjust' 'goal' 'plan' 'rest' 'status' 'timer' 'pause' 'resume' 'pomodoro' 'track' 'phone' 'share' 'history' 'stats' 'timesheet' 'review' 'report' 'todo' 'journal' 'search' 'weight' 'measure' 'tags' 'weather' 'undo' 'redo' 'log' 'import' 'export' 'sync' 'cloud' 'config' 'doctor' 'manual' 'bar' 'send' 'get' 'watch' 'wait' ;;
    ?:today:*:*:-*) printf '%s\n' '--json' '--help' ;;
    ?:live:*:*:-*) printf '%s\n' '--help' ;;
    ?:app:*:--url:*) true ;;
    ?:app:*:--name:*) true ;;
    ?:app:*:*:-*) printf '%s\n' '--no-open' '--url' '--name' '--json' '--help' ;;
    2:app:*) printf '%s\n' 'export' 'pair' 'link' 'check' 'devices' 'unpair' ;;
    ?:start:*:--goal:* | ?:begin:*:--goal:*) printf '%s\n' 'trf16' 'trf18' 'trf20' 'omad' ;;
    ?:start:*:--at:* | ?:begin:*:--at:*) true ;;
    ?:start:*:--timer:* | ?:begin:*:--timer:*) _vigil_names timer '' ;;
    ?:start:*:*:-* | ?:begin:*:*:-*) printf '%s\n' '--goal' '--at' '--timer' '--json' '--help' ;;
    2:start:* | 2:begin:*) _vigil_names timer '' ;;
    ?:stop:*:--note:* | ?:finish:*:--note:* | ?:end:*:--note:*) true ;;
    ?:stop:*:--at:* | ?:finish:*:--at:* | ?:end:*:--at:*) true ;;
    ?:stop:*:--timer:* | ?:finish:*:--timer:* | ?:end:*:--timer:*) _vigil_names timer '' ;;
    ?:stop:*:*:-* | ?:finish:*:*:-* | ?:end:*:*:-*) printf '%s\n' '--note' '--at' '--timer' '--json' '--help' ;;
    2:stop:* | 2:finish:* | 2:end:*) _vigil_names timer '' ;;
    ?:cancel:*:--timer:* | ?:reset:*:--timer:*) _vigil_names timer '' ;;
    ?:cancel:*:*:-* | ?:reset:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:cancel:* | 2:reset:*) _vigil_names timer '' ;;
    ?:toggle:*:--timer:*) _vigil_names timer '' ;;
    ?:toggle:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:toggle:*) _vigil_names timer '' ;;
    ?:adjust:*:--goal:*) printf '%s\n' 'trf16' 'trf18' 'trf20' 'omad' ;;
    ?:adjust:*:--at:*) true ;;
    ?:adjust:*:--timer:*) _vigil_names timer '' ;;
    ?:adjust:*:*:-*) printf '%s\n' '--goal' '--at' '--timer' '--json' '--help' ;;
    2:adjust:*) _vigil_names timer '' ;;
    ?:goal:*:--timer:*) _vigil_names timer '' ;;
    ?:goal:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:goal:*) printf '%s\n' 'trf16' 'trf18' 'trf20' 'omad' ;;
    ?:plan:*:--from:*) true ;;
    ?:plan:*:*:-*) printf '%s\n' '--from' '--json' '--help' ;;
    2:plan:*) printf '%s\n' 'mon' 'tue' 'wed' 'thu' 'fri' 'sat' 'sun' 'weekdays' 'weekends' 'daily' 'off' ;;
    ?:rest:*:*:-*) printf '%s\n' '--json' '--help' ;;
    2:rest:*) printf '%s\n' 'rm' 'today' 'tomorrow' 'yesterday' ;;
    ?:status:*:--timer:*) _vigil_names timer '' ;;
    ?:status:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:status:*) _vigil_names timer '' ;;
    ?:timer:*:--limit:* | ?:timers:*:--limit:*) true ;;
    ?:timer:*:--template:* | ?:timers:*:--template:*) true ;;
    ?:timer:*:*:-* | ?:timers:*:*:-*) printf '%s\n' '--overrun' '--names' '--limit' '--template' '--json' '--help' ;;
    2:timer:* | 2:timers:*) _vigil_names timer '' ;;
    ?:pause:*:--timer:*) _vigil_names timer '' ;;
    ?:pause:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:pause:*) _vigil_names timer '' ;;
    ?:resume:*:--timer:* | ?:continue:*:--timer:*) _vigil_names timer '' ;;
    ?:resume:*:*:-* | ?:continue:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:resume:* | 2:continue:*) _vigil_names timer '' ;;
    ?:pomodoro:*:*:-*) printf '%s\n' '--json' '--help' ;;
    2:pomodoro:*) printf '%s\n' 'start' 'label' 'pause' 'resume' 'skip' 'stop' 'status' ;;
    ?:track:*:--at:*) true ;;
    ?:track:*:--start:*) true ;;
    ?:track:*:--end:*) true ;;
    ?:track:*:*:-*) printf '%s\n' '--at' '--start' '--end' '--json' '--help' ;;
    ?:track:*:*:+*) _vigil_names tags '+' ;;
    2:track:*) printf '%s\n' 'start' 'stop' 'continue' 'add' 'label' 'edit' 'cancel' 'keep' 'list' 'rm' ;;
    ?:phone:*:*:-*) printf '%s\n' '--web' '--json' '--help' ;;
    2:phone:*) printf '%s\n' 'setup' 'check' 'link' 'off' ;;
    ?:share:*:--timer:*) _vigil_names timer '' ;;
    ?:share:*:*:-*) printf '%s\n' '--timer' '--json' '--help' ;;
    2:share:*) _vigil_names timer '' ;;
    ?:history:*:--from:*) true ;;
    ?:history:*:--to:*) true ;;
    ?:history:*:--on:*) true ;;
    ?:history:*:--year:*) true ;;
    ?:history:*:--limit:*) true ;;
    ?:history:*:--template:*) true ;;
    ?:history:*:--start:*) true ;;
    ?:history:*:--end:*) true ;;
    ?:history:*:--goal:*) true ;;
    ?:history:*:--note:*) true ;;
    ?:history:*:--timer:*) _vigil_names timer '' ;;
    ?:history:*:*:-*) printf '%s\n' '--from' '--to' '--on' '--year' '--limit' '--all' '--template' '--start' '--end' '--goal' '--note' '--timer' '--json' '--help' ;;
    2:history:*) printf '%s\n' 'add' 'edit' 'rm' 'show' 'list' ;;
    3:history:*) printf '%s\n' 'last' ;;
    ?:stats:*:--by:*) printf '%s\n' 'day' 'week' 'month' 'year' 'goal' 'weekday' ;;
    ?:stats:*:--timer:*) _vigil_names timer '' ;;
    ?:stats:*:--from:*) true ;;
    ?:stats:*:--to:*) true ;;
    ?:stats:*:--on:*) true ;;
    ?:stats:*:--year:*) true ;;
    ?:stats:*:--limit:*) true ;;
    ?:stats:*:--template:*) true ;;
    ?:stats:*:*:-*) printf '%s\n' '--by' '--timer' '--from' '--to' '--on' '--year' '--limit' '--template' '--json' '--help' ;;
    ?:timesheet:*:--from:*) true ;;
    ?:timesheet:*:--to:*) true ;;
    ?:timesheet:*:--on:*) true ;;
    ?:timesheet:*:--year:*) true ;;
    ?:timesheet:*:--by:*) printf '%s\n' 'day' 'label' 'tag' ;;
    ?:timesheet:*:--contains:*) true ;;
    ?:timesheet:*:*:-*) printf '%s\n' '--from' '--to' '--on' '--year' '--by' '--contains' '--csv' '--json' '--help' ;;
    ?:timesheet:*:*:+*) _vigil_names tags '+' ;;
    ?:review:*:--from:*) true ;;
    ?:review:*:--to:*) true ;;
    ?:review:*:--on:*) true ;;
    ?:review:*:--year:*) true ;;
    ?:review:*:--format:*) printf '%s\n' 'text' 'markdown' ;;
    ?:review:*:*:-*) printf '%s\n' '--from' '--to' '--on' '--year' '--all' '--format' '--markdown' '--json' '--help' ;;
    ?:report:*:--from:*) true ;;
    ?:report:*:--to:*) true ;;
    ?:report:*:--on:*) true ;;
    ?:report:*:--year:*) true ;;
    ?:report:*:--output:*) false ;;
    ?:report:*:*:-*) printf '%s\n' '--from' '--to' '--on' '--year' '--all' '--output' '--help' ;;
    ?:report:*) false ;;
    ?:todo:*:--filter:* | ?:todos:*:--filter:*) printf '%s\n' 'all' 'active' 'completed' ;;
    ?:todo:*:--tag:* | ?:todos:*:--tag:*) _vigil_names tags '' ;;
    ?:todo:*:--contains:* | ?:todos:*:--contains:*) true ;;
    ?:todo:*:--limit:* | ?:todos:*:--limit:*) true ;;
    ?:todo:*:--template:* | ?:todos:*:--template:*) true ;;
    ?:todo:*:--draft:* | ?:todos:*:--draft:*) false ;;
    ?:todo:*:*:-* | ?:todos:*:*:-*) printf '%s\n' '--filter' '--tag' '--contains' '--all' '--limit' '--template' '--yes' '--draft' '--json' '--help' ;;
    ?:todo:*:*:+* | ?:todos:*:*:+*) _vigil_names tags '+' ;;
    2:todo:* | 2:todos:*) printf '%s\n' 'add' 'done' 'reopen' 'start' 'stop' 'edit' 'annotate' 'show' 'rm' 'filter' 'list' 'overdue' 'waiting' 'blocked' 'repeating' ;;
    ?:journal:*:--at:*) true ;;
    ?:journal:*:--tag:*) _vigil_names tags '' ;;
    ?:journal:*:--from:*) true ;;
    ?:journal:*:--to:*) true ;;
    ?:journal:*:--on:*) true ;;
    ?:journal:*:--year:*) true ;;
    ?:journal:*:--contains:*) true ;;
    ?:journal:*:--not:*) _vigil_names tags '' ;;
    ?:journal:*:--limit:*) true ;;
    ?:journal:*:--template:*) true ;;
    ?:journal:*:--encoding:*) true ;;
    ?:journal:*:*:-*) printf '%s\n' '--at' '--tag' '--from' '--to' '--on' '--year' '--contains' '--not' '--on-this-day' '--short' '--limit' '--all' '--template' '--encoding' '--json' '--help' ;;
    ?:journal:*:*:@*) _vigil_names tags '@' ;;
    2:journal:*) printf '%s\n' 'add' 'list' 'search' 'show' 'edit' 'rm' 'tags' ;;
    ?:search:*:--from:*) true ;;
    ?:search:*:--to:*) true ;;
    ?:search:*:--on:*) true ;;
    ?:search:*:--year:*) true ;;
    ?:search:*:--limit:*) true ;;
    ?:search:*:--template:*) true ;;
    ?:search:*:*:-*) printf '%s\n' '--from' '--to' '--on' '--year' '--limit' '--all' '--template' '--json' '--help' ;;
    ?:search:*:*:+*) _vigil_names tags '+' ;;
    ?:weight:*:--at:*) true ;;
    ?:weight:*:--note:*) true ;;
    ?:weight:*:--from:*) true ;;
    ?:weight:*:--to:*) true ;;
    ?:weight:*:--on:*) true ;;
    ?:weight:*:--year:*) true ;;
    ?:weight:*:--by:*) printf '%s\n' 'day' 'week' 'month' 'year' ;;
    ?:weight:*:--limit:*) true ;;
    ?:weight:*:--template:*) true ;;
    ?:weight:*:*:-*) printf '%s\n' '--at' '--note' '--from' '--to' '--on' '--year' '--by' '--limit' '--all' '--csv' '--template' '--json' '--help' ;;
    2:weight:*) printf '%s\n' 'edit' 'rm' ;;
    ?:measure:*:--at:*) true ;;
    ?:measure:*:--note:*) true ;;
    ?:measure:*:--from:*) true ;;
    ?:measure:*:--to:*) true ;;
    ?:measure:*:--on:*) true ;;
    ?:measure:*:--year:*) true ;;
    ?:measure:*:--by:*) printf '%s\n' 'day' 'week' 'month' 'year' ;;
    ?:measure:*:--limit:*) true ;;
    ?:measure:*:--template:*) true ;;
    ?:measure:*:*:-*) printf '%s\n' '--at' '--note' '--from' '--to' '--on' '--year' '--by' '--limit' '--all' '--csv' '--template' '--json' '--help' ;;
    2:measure:*) printf '%s\n' 'weight' 'water' ;;
    ?:tags:*:--limit:*) true ;;
    ?:tags:*:--template:*) true ;;
    ?:tags:*:*:-*) printf '%s\n' '--limit' '--names' '--template' '--json' '--help' ;;
    ?:weather:*:*:-*) printf '%s\n' '--refresh' '--json' '--help' ;;
    ?:undo:*:*:-*) printf '%s\n' '--json' '--help' ;;
    ?:redo:*:*:-*) printf '%s\n' '--json' '--help' ;;
    ?:log:*:--limit:*) true ;;
    ?:log:*:--template:*) true ;;
    ?:log:*:*:-*) printf '%s\n' '--limit' '--all' '--template' '--json' '--help' ;;
    ?:import:*:--goal:*) true ;;
    ?:import:*:--tag:*) true ;;
    ?:import:*:--timer:*) printf '%s\n' 'track' 'fast' ;;
    ?:import:*:--unit:*) printf '%s\n' 'kg' 'lb' 'st' 'ml' 'l' 'oz' ;;
    ?:import:*:--kind:*) true ;;
    ?:import:*:--dates:*) printf '%s\n' 'dmy' 'mdy' 'ymd' ;;
    ?:import:*:--moods:*) true ;;
    ?:import:*:--encoding:*) true ;;
    ?:import:*:--format:*) printf '%s\n' 'todotxt' 'jrnl' ;;
    ?:import:*:--start-column:*) true ;;
    ?:import:*:--end-column:*) true ;;
    ?:import:*:--length-column:*) true ;;
    ?:import:*:--goal-column:*) true ;;
    ?:import:*:--date-column:*) true ;;
    ?:import:*:--value-column:*) true ;;
    ?:import:*:--note-column:*) true ;;
    ?:import:*:*:-*) printf '%s\n' '--dry-run' '--matches' '--goal' '--tag' '--timer' '--unit' '--kind' '--dates' '--moods' '--encoding' '--format' '--start-column' '--end-column' '--length-column' '--goal-column' '--date-column' '--value-column' '--note-column' '--json' '--help' ;;
    ?:import:*) false ;;
    ?:export:*:--format:*) printf '%s\n' 'json' 'csv' 'ics' 'todotxt' 'markdown' 'measurements' ;;
    ?:export:*:--output:*) false ;;
    ?:export:*:--from:*) true ;;
    ?:export:*:--to:*) true ;;
    ?:export:*:--on:*) true ;;
    ?:export:*:--year:*) true ;;
    ?:export:*:*:-*) printf '%s\n' '--format' '--output' '--from' '--to' '--on' '--year' '--help' ;;
    ?:sync:*:--template:*) true ;;
    ?:sync:*:*:-*) printf '%s\n' '--template' '--json' '--help' ;;
    2:sync:*) printf '%s\n' 'setup' 'join' 'now' 'conflicts' 'keep' 'log' 'undo' 'code' 'rekey' 'leave' ;;
    ?:cloud:*:--template:*) true ;;
    ?:cloud:*:*:-*) printf '%s\n' '--deleted' '--template' '--json' '--help' ;;
    2:cloud:*) printf '%s\n' 'store' 'list' 'restore' 'code' ;;
    ?:config:*:*:-* | ?:settings:*:*:-*) printf '%s\n' '--json' '--help' ;;
    2:config:* | 2:settings:*) printf '%s\n' 'get' 'set' 'unset' 'edit' 'path' ;;
    3:config:* | 3:settings:*) printf '%s\n' 'fast.goal' 'fast.window' 'fast.day_ends' 'fast.monday' 'fast.tuesday' 'fast.wednesday' 'fast.thursday' 'fast.friday' 'fast.saturday' 'fast.sunday' 'reminders.before_goal' 'reminders.window' 'reminders.start' 'reminders.todo_time' 'reminders.later' 'notifications.summary' 'notifications.timer_summary' 'notifications.body' 'notifications.enabled' 'notifications.urgency' 'notifications.timeout' 'display.streaks' 'display.weight' 'display.clock' 'pomodoro.work' 'pomodoro.break' 'pomodoro.long_break' 'pomodoro.rounds' 'pomodoro.auto' 'track.ask_after' 'share.kind' 'share.url' 'share.name' 'share.token' 'share.server' 'share.auto' 'weather.provider' 'weather.key' 'weather.server' 'weather.units' 'weather.url' 'weather.geocoding_url' 'cloud.url' 'cloud.user' 'cloud.password' 'cloud.password_file' 'cloud.server' 'cloud.auto' 'cloud.encrypt' 'phone.token' 'phone.server' 'app.url' 'app.ring_todos' 'sync.user' 'sync.password' 'sync.password_file' 'sync.server' 'sync.every' 'sync.auto' 'network.allow_http_login' ;;
    ?:doctor:*:*:-*) printf '%s\n' '--json' '--help' ;;
    ?:manual:*:*:-*) printf '%s\n' '--help' ;;
    2:manual:*) printf '%s\n' 'bash' 'zsh' 'fish' 'config' 'reference' 'typescript' 'ctl.1' 'vigild.1' 'vigil-app.1' 'vigil-tray.1' 'vigil-config.5' ;;
    ?:bar:*:--for:*) printf '%s\n' 'plain' 'waybar' 'i3bar' 'i3blocks' 'polybar' 'tmux' 'swaybar' ;;
    ?:bar:*:--template:*) true ;;
    ?:bar:*:--timer:*) _vigil_names timer '' ;;
    ?:bar:*:*:-*) printf '%s\n' '--for' '--once' '--template' '--timer' '--help' ;;
    2:bar:*) printf '%s\n' 'timer' 'active' 'track' 'todos' 'weight' 'weather' ;;
    ?:send:*:*:-*) printf '%s\n' '--json' '--help' ;;
    2:send:*) printf '%s\n' 'start' 'begin' 'finish' 'stop' 'save' 'reset' 'adjust' 'goal.set' 'toggle' 'pause' 'resume' 'timer.remove' 'history.add' 'history.update' 'history.remove' 'plan.set' 'plan.off' 'rest.add' 'rest.remove' 'pomodoro.start' 'pomodoro.label' 'pomodoro.pause' 'pomodoro.resume' 'pomodoro.skip' 'pomodoro.stop' 'track.start' 'track.continue' 'track.update' 'track.keep' 'todo.add' 'todo.update' 'todo.annotate' 'todo.remove' 'todo.filter' 'entry.add' 'entry.update' 'entry.remove' 'measurement.add' 'measurement.update' 'measurement.remove' 'tag.add' 'tag.rename' 'tag.remove' 'tag.replace' 'share' 'weather.place' 'weather.refresh' 'cloud.store' 'cloud.list' 'cloud.restore' 'phone.setup' 'phone.check' 'phone.off' 'app.pair' 'app.check' 'app.unpair' 'sync.setup' 'sync.join' 'sync.now' 'sync.keep' 'sync.undo' 'sync.rekey' 'sync.leave' 'import' 'undo' 'redo' 'wipe' 'purge' ;;
    ?:get:*:--rev:*) true ;;
    ?:get:*:*:-*) printf '%s\n' '--rev' '--json' '--help' ;;
    2:get:*) printf '%s\n' '/timers' '/history' '/plan' '/restDays' '/pomodoro' '/sleeps' '/todos' '/filter' '/entries' '/measurements' '/tags' '/weather' '/cloud' '/phone' '/app' '/sync' '/timers/fast' ;;
    ?:watch:*:*:-*) printf '%s\n' '--values' '--json' '--help' ;;
    2:watch:*) printf '%s\n' '/timers' '/history' '/plan' '/restDays' '/pomodoro' '/sleeps' '/todos' '/filter' '/entries' '/measurements' '/tags' '/weather' '/cloud' '/phone' '/app' '/sync' '/timers/fast' ;;
    ?:wait:*:--timer:*) _vigil_names timer '' ;;
    ?:wait:*:--timeout:*) true ;;
    ?:wait:*:*:-*) printf '%s\n' '--timer' '--timeout' '--json' '--help' ;;
    2:wait:*) printf '%s\n' 'start' 'finish' 'save' 'reset' 'adjust' 'goal.set' 'pause' 'resume' 'timer.remove' 'goalReached' 'goalNear' 'windowClosed' 'startReminder' 'history.add' 'history.update' 'history.remove' 'plan.set' 'plan.off' 'rest.add' 'rest.remove' 'pomodoro.start' 'pomodoro.label' 'pomodoro.skip' 'pomodoro.stop' 'pomodoro.phase' 'track.sleep' 'track.keep' 'todo.add' 'todo.update' 'todo.done' 'todo.remove' 'todo.filter' 'todo.due' 'todo.ready' 'entry.add' 'entry.update' 'entry.remove' 'measurement.add' 'measurement.update' 'measurement.remove' 'tag.add' 'tag.rename' 'tag.remove' 'tag.replace' 'share' 'shared' 'shareFailed' 'weather.place' 'weather.refresh' 'weather.updated' 'weather.failed' 'cloud.store' 'cloud.stored' 'cloud.restore' 'cloud.restored' 'cloud.failed' 'phone.setup' 'phone.check' 'phone.off' 'phone.tap' 'phone.ignored' 'app.pair' 'app.check' 'app.unpair' 'sync.setup' 'sync.join' 'sync.merged' 'sync.keep' 'sync.undo' 'sync.rekey' 'sync.leave' 'import' 'undo' 'redo' 'wipe' 'purge' ;;
    ?:send:start:*:goal=* | ?:send:begin:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:start:*:keep=* | ?:send:begin:*:keep=*) printf '%s\n' 'keep=true' 'keep=false' ;;
    ?:send:start:*:overrun=* | ?:send:begin:*:overrun=*) printf '%s\n' 'overrun=true' 'overrun=false' ;;
    ?:send:start:*:countSuspend=* | ?:send:begin:*:countSuspend=*) printf '%s\n' 'countSuspend=true' 'countSuspend=false' ;;
    ?:send:start:*:timer=* | ?:send:begin:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:start:* | ?:send:begin:*) printf '%s\n' 'goal=' 'keep=' 'at=' 'overrun=' 'countSuspend=' 'timer=' ;;
    ?:send:finish:*:offerUndo=* | ?:send:stop:*:offerUndo=*) printf '%s\n' 'offerUndo=true' 'offerUndo=false' ;;
    ?:send:finish:*:timer=* | ?:send:stop:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:finish:* | ?:send:stop:*) printf '%s\n' 'at=' 'note=' 'offerUndo=' 'timer=' 'run=' ;;
    ?:send:save:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:save:*) printf '%s\n' 'at=' 'note=' 'timer=' 'run=' ;;
    ?:send:reset:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:reset:*) printf '%s\n' 'timer=' 'run=' ;;
    ?:send:adjust:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:adjust:*:keep=*) printf '%s\n' 'keep=true' 'keep=false' ;;
    ?:send:adjust:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:adjust:*) printf '%s\n' 'start=' 'goal=' 'keep=' 'timer=' 'run=' ;;
    ?:send:goal.set:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:goal.set:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:goal.set:*) printf '%s\n' 'goal=' 'timer=' ;;
    ?:send:toggle:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:toggle:*:offerUndo=*) printf '%s\n' 'offerUndo=true' 'offerUndo=false' ;;
    ?:send:toggle:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:toggle:*) printf '%s\n' 'goal=' 'offerUndo=' 'timer=' ;;
    ?:send:pause:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:pause:*) printf '%s\n' 'timer=' ;;
    ?:send:resume:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:resume:*) printf '%s\n' 'timer=' ;;
    ?:send:timer.remove:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:timer.remove:*) printf '%s\n' 'timer=' ;;
    ?:send:history.add:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:history.add:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:history.add:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:history.add:*) printf '%s\n' 'start=' 'end=' 'goal=' 'note=' 'tags=' 'todo=' 'timer=' 'id=' ;;
    ?:send:history.update:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:history.update:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:history.update:*) printf '%s\n' 'id=' 'start=' 'end=' 'goal=' 'note=' 'tags=' 'todo=' 'addTags=' 'removeTags=' 'replaces=' ;;
    ?:send:history.remove:*) printf '%s\n' 'id=' ;;
    ?:send:plan.set:*:goal=*) printf '%s\n' 'goal=trf16' 'goal=trf18' 'goal=trf20' 'goal=omad' ;;
    ?:send:plan.set:*:rest=*) printf '%s\n' 'rest=true' 'rest=false' ;;
    ?:send:plan.set:*) printf '%s\n' 'days=' 'goal=' 'start=' 'rest=' 'from=' ;;
    ?:send:plan.off:*) printf '%s\n' 'from=' ;;
    ?:send:rest.add:*) printf '%s\n' 'from=' 'to=' ;;
    ?:send:rest.remove:*) printf '%s\n' 'from=' 'to=' ;;
    ?:send:pomodoro.start:*) printf '%s\n' 'label=' 'todo=' ;;
    ?:send:pomodoro.label:*) printf '%s\n' 'label=' ;;
    ?:send:track.start:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:track.start:*) printf '%s\n' 'note=' 'tags=' 'todo=' 'at=' ;;
    ?:send:track.continue:*) printf '%s\n' 'id=' 'at=' ;;
    ?:send:track.update:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:track.update:*) printf '%s\n' 'note=' 'tags=' 'todo=' 'addTags=' 'removeTags=' 'start=' 'run=' ;;
    ?:send:track.keep:*:keep=*) printf '%s\n' 'keep=all' 'keep=awake' 'keep=before' ;;
    ?:send:track.keep:*) printf '%s\n' 'keep=' 'sleep=' ;;
    ?:send:todo.add:*:completed=*) printf '%s\n' 'completed=true' 'completed=false' ;;
    ?:send:todo.add:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:todo.add:*:repeatFrom=*) printf '%s\n' 'repeatFrom=due' 'repeatFrom=done' ;;
    ?:send:todo.add:*) printf '%s\n' 'text=' 'completed=' 'due=' 'tags=' 'priority=' 'repeat=' 'repeatFrom=' 'wait=' 'after=' 'annotations=' 'id=' ;;
    ?:send:todo.update:*:completed=*) printf '%s\n' 'completed=true' 'completed=false' ;;
    ?:send:todo.update:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:todo.update:*:repeatFrom=*) printf '%s\n' 'repeatFrom=due' 'repeatFrom=done' ;;
    ?:send:todo.update:*) printf '%s\n' 'id=' 'text=' 'completed=' 'due=' 'tags=' 'priority=' 'repeat=' 'repeatFrom=' 'wait=' 'after=' 'annotations=' 'addTags=' 'removeTags=' 'addAfter=' 'removeAfter=' 'replaces=' ;;
    ?:send:todo.annotate:*) printf '%s\n' 'id=' 'text=' ;;
    ?:send:todo.remove:*) printf '%s\n' 'id=' ;;
    ?:send:todo.filter:*:filter=*) printf '%s\n' 'filter=all' 'filter=active' 'filter=completed' ;;
    ?:send:todo.filter:*) printf '%s\n' 'filter=' ;;
    ?:send:entry.add:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:entry.add:*:findTags=*) printf '%s\n' 'findTags=true' 'findTags=false' ;;
    ?:send:entry.add:*) printf '%s\n' 'text=' 'at=' 'tags=' 'findTags=' 'id=' ;;
    ?:send:entry.update:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:entry.update:*:findTags=*) printf '%s\n' 'findTags=true' 'findTags=false' ;;
    ?:send:entry.update:*) printf '%s\n' 'id=' 'text=' 'at=' 'tags=' 'addTags=' 'removeTags=' 'findTags=' 'replaces=' ;;
    ?:send:entry.remove:*) printf '%s\n' 'id=' ;;
    ?:send:measurement.add:*) printf '%s\n' 'kind=' 'value=' 'unit=' 'at=' 'note=' 'id=' ;;
    ?:send:measurement.update:*) printf '%s\n' 'id=' 'kind=' 'value=' 'unit=' 'at=' 'note=' 'replaces=' ;;
    ?:send:measurement.remove:*) printf '%s\n' 'id=' ;;
    ?:send:tag.add:*:name=*) _vigil_names tags 'name=' ;;
    ?:send:tag.add:*) printf '%s\n' 'name=' ;;
    ?:send:tag.rename:*:name=*) _vigil_names tags 'name=' ;;
    ?:send:tag.rename:*:to=*) _vigil_names tags 'to=' ;;
    ?:send:tag.rename:*) printf '%s\n' 'name=' 'to=' ;;
    ?:send:tag.remove:*:name=*) _vigil_names tags 'name=' ;;
    ?:send:tag.remove:*) printf '%s\n' 'name=' ;;
    ?:send:tag.replace:*:tags=*) _vigil_names tags 'tags=' ;;
    ?:send:tag.replace:*) printf '%s\n' 'tags=' ;;
    ?:send:share:*:timer=*) _vigil_names timer 'timer=' ;;
    ?:send:share:*) printf '%s\n' 'timer=' ;;
    ?:send:weather.place:*) printf '%s\n' 'name=' 'latitude=' 'longitude=' ;;
    ?:send:cloud.store:*:showsCode=*) printf '%s\n' 'showsCode=true' 'showsCode=false' ;;
    ?:send:cloud.store:*) printf '%s\n' 'showsCode=' ;;
    ?:send:cloud.restore:*:deleted=*) printf '%s\n' 'deleted=true' 'deleted=false' ;;
    ?:send:cloud.restore:*:needsAllKeys=*) printf '%s\n' 'needsAllKeys=true' 'needsAllKeys=false' ;;
    ?:send:cloud.restore:*) printf '%s\n' 'copy=' 'day=' 'deleted=' 'code=' 'needsAllKeys=' ;;
    ?:send:phone.setup:*) printf '%s\n' 'url=' ;;
    ?:send:app.pair:*) printf '%s\n' 'relay=' 'url=' 'name=' ;;
    ?:send:app.unpair:*) printf '%s\n' 'name=' ;;
    ?:send:sync.setup:*) printf '%s\n' 'target=' ;;
    ?:send:sync.join:*) printf '%s\n' 'target=' 'code=' ;;
    ?:send:sync.keep:*:version=*) printf '%s\n' 'version=current' 'version=other' 'version=both' 'version=earlier' 'version=later' ;;
    ?:send:sync.keep:*) printf '%s\n' 'id=' 'version=' 'end=' ;;
    ?:send:sync.undo:*) printf '%s\n' 'rev=' ;;
    ?:send:import:*:more=*) printf '%s\n' 'more=true' 'more=false' ;;
    ?:send:import:*:dryRun=*) printf '%s\n' 'dryRun=true' 'dryRun=false' ;;
    ?:send:import:*:allMatches=*) printf '%s\n' 'allMatches=true' 'allMatches=false' ;;
    ?:send:import:*) printf '%s\n' 'records=' 'more=' 'dryRun=' 'allMatches=' ;;
    ?:send:undo:*) printf '%s\n' 'rev=' ;;
    ?:send:redo:*) printf '%s\n' 'rev=' ;;
    ?:send:wipe:*:confirm=*) printf '%s\n' 'confirm=true' 'confirm=false' ;;
    ?:send:wipe:*) printf '%s\n' 'confirm=' ;;
    ?:send:purge:*:confirm=*) printf '%s\n' 'confirm=true' 'confirm=false' ;;
    ?:send:purge:*:discard=*) printf '%s\n' 'discard=true' 'discard=false' ;;
    ?:send:purge:*) printf '%s\n' 'confirm=' 'discard=' ;;
  esac
}

_vigil() {
  local line=${COMP_LINE:0:COMP_POINT} words current candidates candidate
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  current=${words[-1]}
  COMPREPLY=()
  if ! candidates=$(_vigil_words "${words[0]}" "$((${#words[@]} - 1))" "${words[1]}" "${words[2]-}" "${words[-2]}" "$current"); then
    compopt -o default 2>/dev/null
    return 0
  fi
  while IFS= read -r candidate; do
    [[ $candidate && $candidate == "$current"* ]] || continue
    # Bash takes what follows = for a word of its own.
    [[ $current == *=* ]] && candidate=${candidate#*=}
    printf -v candidate %q "$candidate"
    COMPREPLY+=("$candidate")
  done <<<"$candidates"
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -F _vigil ctl vigilctl

# shellcheck shell=bash
# Prints what may come in place of the word being typed.
_vigil_words() {
  local position=$1 subcommand=$2 first_operand=$3 word_before=$4 word=$5
  case "$position:$subcommand:$first_operand:${word_before//[=:]/}:$word" in
    1:*) echo 'status send bar get watch wait history stats report todo journal tags weather cloud undo redo log import export doctor manual --help --version' ;;
    *:status:*:--timer:*) echo '' ;;
    *:status:*:*:-*) echo '--timer --json --help' ;;
    *:send:*:*:-*) echo '--json --help' ;;
    2:send:*) echo 'start begin finish stop save reset adjust toggle pause resume timer.remove history.add history.update history.remove todo.add todo.update todo.remove todo.filter entry.add entry.update entry.remove tag.add tag.rename tag.remove tag.replace share weather.place weather.refresh cloud.store cloud.restore import undo redo wipe purge' ;;
    *:bar:*:--for:*) echo 'plain waybar i3bar i3blocks polybar tmux swaybar' ;;
    *:bar:*:--template:*) echo '' ;;
    *:bar:*:--timer:*) echo '' ;;
    *:bar:*:*:-*) echo '--for --once --template --timer --help' ;;
    2:bar:*) echo 'timer todos weather' ;;
    *:get:*:--rev:*) echo '' ;;
    *:get:*:*:-*) echo '--rev --json --help' ;;
    2:get:*) echo '/timers /history /todos /filter /entries /tags /weather /cloud /timers/fast' ;;
    *:watch:*:*:-*) echo '--values --json --help' ;;
    2:watch:*) echo '/timers /history /todos /filter /entries /tags /weather /cloud /timers/fast' ;;
    *:wait:*:--timer:*) echo '' ;;
    *:wait:*:--timeout:*) echo '' ;;
    *:wait:*:*:-*) echo '--timer --timeout --json --help' ;;
    2:wait:*) echo 'start finish save reset adjust pause resume timer.remove history.add history.update history.remove todo.add todo.update todo.remove todo.filter entry.add entry.update entry.remove tag.add tag.rename tag.remove tag.replace share weather.place weather.refresh cloud.store cloud.restore import undo redo wipe purge goalReached goalNear windowClosed todo.due shared shareFailed weather.updated weather.failed cloud.stored cloud.restored cloud.failed' ;;
    *:history:*:--from:*) echo '' ;;
    *:history:*:--to:*) echo '' ;;
    *:history:*:--limit:*) echo '' ;;
    *:history:*:--timer:*) echo '' ;;
    *:history:*:*:-*) echo '--from --to --limit --all --timer --json --help' ;;
    *:stats:*:--from:*) echo '' ;;
    *:stats:*:--to:*) echo '' ;;
    *:stats:*:*:-*) echo '--from --to --json --help' ;;
    *:report:*:--year:*) echo '' ;;
    *:report:*:--output:*) echo '' ;;
    *:report:*:*:-*) echo '--year --output --help' ;;
    *:todo:*:--filter:*) echo 'all active completed' ;;
    *:todo:*:--tag:*) echo '' ;;
    *:todo:*:--limit:*) echo '' ;;
    *:todo:*:*:-*) echo '--filter --tag --all --limit --json --help' ;;
    2:todo:*) echo 'add done reopen edit rm filter list' ;;
    *:journal:*:--at:*) echo '' ;;
    *:journal:*:--tag:*) echo '' ;;
    *:journal:*:--from:*) echo '' ;;
    *:journal:*:--to:*) echo '' ;;
    *:journal:*:--limit:*) echo '' ;;
    *:journal:*:*:-*) echo '--at --tag --from --to --limit --all --json --help' ;;
    2:journal:*) echo 'add list search edit rm' ;;
    *:tags:*:*:-*) echo '--json --help' ;;
    *:weather:*:*:-*) echo '--refresh --json --help' ;;
    *:cloud:*:*:-*) echo '--json --help' ;;
    2:cloud:*) echo 'store restore' ;;
    *:undo:*:*:-*) echo '--json --help' ;;
    *:redo:*:*:-*) echo '--json --help' ;;
    *:log:*:--limit:*) echo '' ;;
    *:log:*:*:-*) echo '--limit --all --json --help' ;;
    *:import:*:--goal:*) echo '' ;;
    *:import:*:--tag:*) echo '' ;;
    *:import:*:--dates:*) echo 'dmy mdy' ;;
    *:import:*:--format:*) echo 'todotxt' ;;
    *:import:*:*:-*) echo '--dry-run --goal --tag --dates --format --json --help' ;;
    *:export:*:--format:*) echo 'json csv ics todotxt markdown' ;;
    *:export:*:*:-*) echo '--format --help' ;;
    *:doctor:*:*:-*) echo '--json --help' ;;
    *:manual:*:*:-*) echo '--help' ;;
    2:manual:*) echo 'bash zsh fish config reference ctl.1 vigild.1 vigil-config.5' ;;
    *:send:start:*:*=* | *:send:begin:*:*=*) echo 'goal=trf16 goal=trf18 goal=trf20 goal=omad overrun=true overrun=false countSuspend=true countSuspend=false' ;;
    *:send:start:* | *:send:begin:*) echo 'goal= at= overrun= countSuspend= timer=' ;;
    *:send:finish:*:*=* | *:send:stop:*:*=*) echo 'offerUndo=true offerUndo=false' ;;
    *:send:finish:* | *:send:stop:*) echo 'at= note= offerUndo= timer=' ;;
    *:send:save:*) echo 'at= note= timer=' ;;
    *:send:reset:*) echo 'timer=' ;;
    *:send:adjust:*:*=*) echo 'goal=trf16 goal=trf18 goal=trf20 goal=omad' ;;
    *:send:adjust:*) echo 'start= goal= timer=' ;;
    *:send:toggle:*:*=*) echo 'goal=trf16 goal=trf18 goal=trf20 goal=omad offerUndo=true offerUndo=false' ;;
    *:send:toggle:*) echo 'goal= offerUndo= timer=' ;;
    *:send:pause:*) echo 'timer=' ;;
    *:send:resume:*) echo 'timer=' ;;
    *:send:timer.remove:*) echo 'timer=' ;;
    *:send:history.add:*:*=*) echo 'goal=trf16 goal=trf18 goal=trf20 goal=omad' ;;
    *:send:history.add:*) echo 'start= end= goal= note= timer= id=' ;;
    *:send:history.update:*:*=*) echo 'goal=trf16 goal=trf18 goal=trf20 goal=omad' ;;
    *:send:history.update:*) echo 'id= start= end= goal= note=' ;;
    *:send:history.remove:*) echo 'id=' ;;
    *:send:todo.add:*:*=*) echo 'completed=true completed=false' ;;
    *:send:todo.add:*) echo 'text= completed= due= tags= priority= id=' ;;
    *:send:todo.update:*:*=*) echo 'completed=true completed=false' ;;
    *:send:todo.update:*) echo 'id= text= completed= due= tags= priority=' ;;
    *:send:todo.remove:*) echo 'id=' ;;
    *:send:todo.filter:*:*=*) echo 'filter=all filter=active filter=completed' ;;
    *:send:todo.filter:*) echo 'filter=' ;;
    *:send:entry.add:*) echo 'text= at= tags= id=' ;;
    *:send:entry.update:*) echo 'id= text= at= tags=' ;;
    *:send:entry.remove:*) echo 'id=' ;;
    *:send:tag.add:*) echo 'name=' ;;
    *:send:tag.rename:*) echo 'name= to=' ;;
    *:send:tag.remove:*) echo 'name=' ;;
    *:send:tag.replace:*) echo 'tags=' ;;
    *:send:share:*) echo 'timer=' ;;
    *:send:weather.place:*) echo 'name= latitude= longitude=' ;;
    *:send:import:*:*=*) echo 'more=true more=false dryRun=true dryRun=false' ;;
    *:send:import:*) echo 'records= more= dryRun=' ;;
    *:send:wipe:*:*=*) echo 'confirm=true confirm=false' ;;
    *:send:wipe:*) echo 'confirm=' ;;
    *:send:purge:*:*=*) echo 'confirm=true confirm=false' ;;
    *:send:purge:*) echo 'confirm=' ;;
  esac
}

_vigil() {
  local line=${COMP_LINE:0:COMP_POINT} words current candidates
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  current=${words[-1]}
  candidates=$(_vigil_words "$((${#words[@]} - 1))" "${words[1]}" "${words[2]-}" "${words[-2]}" "$current")
  mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$current")
  # Bash takes what follows = for a word of its own.
  [[ $current == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _vigil ctl vigilctl

# Completion for dugout. Commands, options, keys and rings come from the command itself.
_dugout() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    else
        case $before in
            --team) words="blue yellow" ;;
            --planner) words="trajectory a-star ant-colony grid-feedback bezier-ga rolling-window potential-field all" ;;
            --division) words="A B 5v5" ;;
            --scenario) words="two-camera one-camera reactive stolen blocked tour sonar-tour" ;;
            config) words="check show load" ;;
            playbook) words="show save" ;;
            drill) words=$("$program" drill --list | cut -d " " -f 1) ;;
            reference) words="params frames osc" ;;
            set) words=$("$program" reference params | sed -n 's/^| .\([a-z_]*\.[a-z_]*\). .*/\1/p') ;;
            echo | --csv) words=$("$program" reference frames | sed -n '/^## /q;s/^| \W\([a-z]*\)\W .*/\1/p') ;;
            swap | --shadow | --no-shadow | --strategy | --opponent | --blue | --yellow)
                words=$("$program" swap --list) ;;
        esac
    fi
    local choice
    COMPREPLY=()
    while read -r -d ' ' choice; do
        [[ -n $choice && $choice == "$word"* ]] && COMPREPLY+=("$choice")
    done <<<"${words//$'\n'/ } "
    return 0
}
complete -o default -F _dugout dugout

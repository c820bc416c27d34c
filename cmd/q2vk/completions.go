package main

import (
	"io"
	"slices"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"
)

type completionsCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// completion is what can follow a command, read off the grammar.
type completion struct {
	Name, Help string
	Default    bool
	Flags      []*kong.Flag
}

func (c *completionsCmd) Run(a *app) error { return writeCompletions(a.stdout, c.Shell) }

func writeCompletions(w io.Writer, shell string) error {
	grammar := newParser(new(commandLine)).Model
	var commands []completion
	for _, command := range grammar.Children {
		flags := slices.DeleteFunc(slices.Concat(command.Flags, grammar.Flags), func(flag *kong.Flag) bool { return flag.Hidden })
		if !command.Hidden {
			commands = append(commands, completion{command.Name, command.Help, command == grammar.DefaultCmd, flags})
		}
	}
	scripts, err := template.New("").Funcs(template.FuncMap{
		// plain drops what any of the shells would give a meaning to inside quotes.
		"plain":   strings.NewReplacer("'", "", `\`, "", "[", "(", "]", ")", ":", ",").Replace,
		"choices": func(flag *kong.Flag) string { return strings.TrimSpace(strings.ReplaceAll(flag.Enum, ",", " ")) },
	}).Parse(completionScripts)
	if err != nil {
		return err
	}
	return scripts.ExecuteTemplate(w, shell, commands)
}

const completionScripts = `
{{- define "bash" -}}
_q2vk() {
	local word=${COMP_WORDS[COMP_CWORD]} words=
	case ${COMP_WORDS[COMP_CWORD - 1]} in
	{{- range .}}{{range .Flags}}{{if choices .}}
	--{{.Name}}) words='{{choices .}}' ;;
	{{- end}}{{end}}{{end}}
	esac
	if [[ $word == -* ]]; then
		case ${COMP_WORDS[1]} in
		{{- range .}}
		{{.Name}}) words='{{range .Flags}}--{{.Name}} {{end}}' ;;
		{{- end}}{{range .}}{{if .Default}}
		*) words='{{range .Flags}}--{{.Name}} {{end}}' ;;
		{{- end}}{{end}}
		esac
	elif ((COMP_CWORD == 1)); then
		words='{{range .}}{{.Name}} {{end}}'
	fi
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _q2vk q2vk
{{end}}

{{- define "zsh" -}}
#compdef q2vk
if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
	local -a subcommands=({{range .}} '{{.Name}}:{{plain .Help}}'{{end}} )
	_describe command subcommands
fi
case $words[2] in
{{- range .}}
{{.Name}}) {{template "zsh arguments" .}} ;;
{{- end}}{{range .}}{{if .Default}}
*) {{template "zsh arguments" .}} ;;
{{- end}}{{end}}
esac
{{end}}

{{- define "zsh arguments" -}}
_arguments '*:file:_files'
{{- range .Flags}} \
	'--{{.Name}}[{{plain .Help}}]{{if choices .}}:value:({{choices .}}){{else if not .IsBool}}:value:_files{{end}}'
{{- end}}
{{- end}}

{{- define "fish" -}}
{{range $command := .}}complete -c q2vk -n __fish_use_subcommand -a {{.Name}} -d '{{plain .Help}}'
{{range .Flags}}complete -c q2vk -n '__fish_seen_subcommand_from {{$command.Name}}{{if $command.Default}}; or __fish_use_subcommand{{end}}' -l {{.Name}}
{{- if choices .}} -x -a '{{choices .}}'{{else if not .IsBool}} -r{{end}} -d '{{plain .Help}}'
{{end}}{{end}}
{{- end}}`

package journal

import (
	"bytes"
	"crypto/rand"
	"crypto/sha3"
	"regexp"
	"slices"
	"strings"
)

// Mask replaces passwords by tokens. Equal passwords get equal tokens of their own
// length, so a repeated run admits and refuses the same people. The key is never
// written, so a token tells nothing else.
type Mask struct {
	key       string
	inCommand *regexp.Regexp
	indirect  map[string]bool // the values that Text has masked in other variables
}

// NewMask returns a mask for the variables that hold passwords.
func NewMask(variables []string) *Mask {
	return &Mask{key: rand.Text(), inCommand: assignmentTo(variables), indirect: map[string]bool{}}
}

// assignmentTo matches the commands that set some variables. Its group is the value.
func assignmentTo(variables []string) *regexp.Regexp {
	names := make([]string, len(variables))
	for i, name := range variables {
		names[i] = regexp.QuoteMeta(name)
	}
	// A variable is set at the start of a command, which may be inside another.
	const start = `(?:^|[;"\r\n]|\*/|\b(?:seta?|rcon|toggle|(?:bind|alias)\s+\S+)\s)[\s/\\\x{feff}]*"?`
	return regexp.MustCompile(`(?i)` + start + `(?:` + strings.Join(names, "|") + `)"?(?:[ \t]*=[ \t]*|[ \t]+)("[^"\r\n]*|[^;"\r\n]*)`)
}

// Token returns what stands for a password. The values that mean there is none stand
// for themselves.
func (m *Mask) Token(password string) string {
	if slices.Contains([]string{"", "0", "1", "none"}, strings.TrimSpace(password)) {
		return password
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	token := sha3.SumSHAKE128([]byte(m.key+password), len(password))
	for i, b := range token {
		token[i] = letters[b%byte(len(letters))]
	}
	return string(token)
}

// expansion is a variable's name as a word of a command.
var expansion = regexp.MustCompile(`(?:^|\s)\$\{?([\w.-]{1,64})`)

// Text masks the passwords that console lines set, also by way of another variable
// that the same text sets: "set pw X; set password $pw".
func (m *Mask) Text(text string) string {
	const mostSources = 64
	var sources []string
	for _, assignment := range m.inCommand.FindAllStringSubmatch(text, -1) {
		for _, name := range expansion.FindAllStringSubmatch(assignment[1], -1) {
			sources = append(sources, strings.ToLower(name[1]))
		}
	}
	masked := []byte(text)
	if len(sources) > 0 {
		source := assignmentTo(sources[:min(len(sources), mostSources)])
		for _, assignment := range source.FindAllStringSubmatch(text, -1) {
			m.indirect[strings.Trim(assignment[1], "\" \t")] = true
		}
		m.replaceValues(masked, source)
	}
	m.replaceValues(masked, m.inCommand)
	return string(masked)
}

// Hid reports whether a value needs no mask, or [Mask.Text] has masked it on its way to a password.
func (m *Mask) Hid(value string) bool { return m.indirect[value] || m.Token(value) == value }

func (m *Mask) replaceValues(text []byte, assignment *regexp.Regexp) {
	for _, match := range assignment.FindAllSubmatch(text, -1) {
		m.replace(bytes.TrimPrefix(match[1], []byte(`"`)))
	}
}

func (m *Mask) replace(password []byte) { copy(password, m.Token(string(password))) }

// Words is [Mask.Text] for a command that is already split.
func (m *Mask) Words(words []string) []string {
	masked := slices.Clone(words)
	for i, word := range words {
		masked[i] = m.Text(word)
		if m.Awaits(strings.Join(words[:i], " ") + " ") {
			masked[i] = m.Token(word)
		}
	}
	return masked
}

// Awaits reports whether what is typed next on a line is part of a password.
func (m *Mask) Awaits(line string) bool {
	matches := m.inCommand.FindAllStringIndex(line, -1)
	return len(matches) > 0 && matches[len(matches)-1][1] == len(line)
}

var (
	inUserinfo = regexp.MustCompile(`\\(?:password|spectator)\\([^\\";\x00-\x1f]*)`)
	inRcon     = regexp.MustCompile(`(?s)^rcon +(?:"([^"\n\x00]*)|([^ \n\x00]*))(.*)`)
)

// Packet masks the passwords in a packet from a client.
func (m *Mask) Packet(packet []byte) []byte {
	const outOfBand = "\xff\xff\xff\xff"
	isRcon := bytes.HasPrefix(packet, []byte(outOfBand+"rcon "))
	if !isRcon && !bytes.Contains(packet, []byte(`\password\`)) && !bytes.Contains(packet, []byte(`\spectator\`)) {
		return packet
	}
	packet = bytes.Clone(packet)
	for _, match := range inUserinfo.FindAllSubmatch(packet, -1) {
		m.replace(match[1])
	}
	if isRcon {
		match := inRcon.FindSubmatch(packet[len(outOfBand):])
		m.replace(match[1])
		m.replace(match[2])
		command, _, _ := bytes.Cut(match[3], []byte{0})
		m.replaceValues(command, m.inCommand)
	}
	return packet
}

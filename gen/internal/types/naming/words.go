package naming

import (
	"fmt"
	"strings"
	"unicode"
)

// detail is how much of a text an identifier spells out.
type detail uint8

const (
	plain       detail = iota // words only
	withSymbols               // and a word for each other character
	withCase                  // and a word for the letter case
)

var symbolNames = map[rune]string{
	' ': "Space", '!': "Bang", '"': "Quote", '#': "Hash", '$': "Dollar", '%': "Percent", '&': "And",
	'\'': "Apostrophe", '(': "OpenParen", ')': "CloseParen", '*': "Star", '+': "Plus", ',': "Comma", '-': "Dash",
	'.': "Dot", '/': "Slash", ':': "Colon", ';': "Semicolon", '<': "Less", '=': "Equal", '>': "Greater",
	'?': "Question", '@': "At", '[': "OpenBracket", '\\': "Backslash", ']': "CloseBracket", '^': "Caret",
	'_': "Underscore", '`': "Backtick", '{': "OpenBrace", '|': "Pipe", '}': "CloseBrace", '~': "Tilde",
	'\t': "Tab", '\n': "Newline", '\r': "Return",
}

// goInitialisms are the words that Go writes in one case.
var goInitialisms = strings.Fields(`ACL AMQP API ARN ASCII AWS CI CLI CPU CSS CSV DB DNS EOF EUR FTP GID GPU GRPC GUID
	HTML HTTP HTTPS ID IP JSON JSONRPC JWT LLM MCP OS PDF PR QPS RAM RPC SDK SEO SHA SLA SMTP SQL SSH SSL TCP TLS
	TOML TTL UDP UI UID URI URL USD UTF8 UUID VM XML XMPP XSRF XSS YAML`)

// moreInitialisms are those that later policies add. A word that is also plain English or a name, such as "rest"
// or "mac", is left out.
var moreInitialisms = strings.Fields(`ABI ACM AES AI AMI APM ASN BGP BIC CA CDN CIDR CNAME CORS CRC CRC32 CRD CRL CSI CSP
	CSR CSRF CVE CVSS CWE DHCP DKIM DPI DSN EBS EC2 ECDSA ECR ECS EKS ETag FAQ FIFO FQDN GCP GCS GIF GPG GPS GraphQL HMAC
	HSTS HTTP2 HTTP3 IAM IBAN ICMP IDE IMAP IO IOPS IOS IPAM IPC IPv4 IPv6 ISBN ISO JDBC JDK JPEG JSONL JVM JWE JWK JWKS
	JWS KMS LDAP MD5 MFA MIME MQTT MTLS MTU NAT NATS NFS NTP OAuth OAuth2 OCI OCR OCSP OIDC OOM OpenAI OpenAPI OpenID OSS
	OTLP OTP PEM PGP PID PKCE PNG QoS RBAC RDS RFC RGB RGBA RSA RSS SAML SASL SBOM SCIM SCM SCTP SELinux SFTP SHA1
	SHA256 SHA384 SHA512 SKU SLO SMS SNI SNMP SNS SPDX SQS SSD SSE SSN SSO SVG TOTP TSV TTS TTY ULID URN USB UTC UTF16 UTS
	VAT VCS VLAN VPC VPN WAF`)

// isWordPart reports whether both languages allow r in an identifier.
func isWordPart(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Pattern_Syntax, r)
}

// split returns the words of a text, and with symbols a word for each other character too.
// "HTTPServer_v2" gives HTTP, Server and v2, or HTTP, Server, Underscore and v2.
func split(text string, symbols bool) []string {
	// A text without lower case is shouted, and has no acronyms to keep.
	shouted := !strings.ContainsFunc(text, unicode.IsLower)
	runes := []rune(text)
	var words []string
	start := 0
	endWord := func(end int) {
		word := string(runes[start:end])
		if shouted {
			word = strings.ToLower(word)
		}
		if word != "" {
			words = append(words, word)
		}
		start = end
	}
	for i, r := range runes {
		switch {
		case !isWordPart(r):
			endWord(i)
			start++
			if symbols {
				words = append(words, symbolName(r))
			}
		case !shouted && i > start && startsWord(runes, i):
			endWord(i)
		}
	}
	endWord(len(runes))
	return words
}

func symbolName(r rune) string {
	if name, ok := symbolNames[r]; ok {
		return name
	}
	return fmt.Sprintf("U%04X", r)
}

// startsWord reports whether a letter other than the first starts a word: the I of userId, and the S of
// HTTPServer, but not the L of URLs.
func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	rest := runes[i+1:]
	return len(rest) > 0 && unicode.IsLower(rest[0]) && !isPluralEnding(rest)
}

// isPluralEnding reports whether rest begins with a lone s, as in "URLs".
func isPluralEnding(rest []rune) bool {
	return rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
}

// speller turns texts into parts of identifiers.
type speller struct {
	initialisms map[string]string // by their lower case
}

func newSpeller(initialisms ...[]string) speller {
	s := speller{map[string]string{}}
	for _, list := range initialisms {
		for _, word := range list {
			s.initialisms[strings.ToLower(word)] = word
		}
	}
	return s
}

// spell returns a text in upper camel case. It is never empty, but may start with a digit or a
// letter that has no case.
func (s speller) spell(text string, d detail) string {
	if text == "" && d == plain {
		return "Empty"
	}
	if text == "" {
		return "EmptyString"
	}
	words := split(text, d >= withSymbols)
	if len(words) == 0 {
		words = split(text, true)
	}
	if d == withCase {
		words = append(words, caseName(text))
	}
	name := ""
	for _, word := range words {
		name = join(name, s.capitalise(word))
	}
	return name
}

// join keeps two numbers apart, so that 1.2 does not read as 12.
func join(a, b string) string {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	if a != "" && b != "" && isDigit(a[len(a)-1]) && isDigit(b[0]) {
		return a + "_" + b
	}
	return a + b
}

func (s speller) capitalise(word string) string {
	lower := strings.ToLower(word)
	if initialism, ok := s.initialisms[lower]; ok {
		return initialism
	}
	if stem, plural := strings.CutSuffix(lower, "s"); plural && s.initialisms[stem] != "" {
		return s.initialisms[stem] + "s"
	}
	runes := []rune(word)
	runes[0] = unicode.ToUpper(runes[0])
	return string(runes)
}

func caseName(text string) string {
	first := strings.IndexFunc(text, unicode.IsLetter)
	switch {
	case !strings.ContainsFunc(text, unicode.IsUpper):
		return "Lower"
	case !strings.ContainsFunc(text, unicode.IsLower):
		return "Upper"
	case unicode.IsUpper([]rune(text[first:])[0]):
		return "Title"
	default:
		return "Camel"
	}
}

// exported makes a spelling start with a capital, as the names of types and fields must.
func exported(name string) string {
	if unicode.IsUpper([]rune(name)[0]) {
		return name
	}
	return "X" + name
}

// Unexported lowers the first word of an exported name: TaskID gives taskID, and URLPath urlPath.
func Unexported(name string) string {
	runes, lowered := []rune(name), []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if i > 0 && startsWord(runes, i) {
			break
		}
		lowered[i] = unicode.ToLower(runes[i])
	}
	return string(lowered)
}

// Words spells any text as an exported Go identifier, for the emitters' private names.
func Words(text string) string { return exported(newSpeller(goInitialisms).spell(text, plain)) }

// Stem returns a file's name without its extensions, such as .schema.json.
func Stem(file string) string {
	for _, extension := range []string{".json", ".jsonc", ".yaml", ".yml", ".schema"} {
		if cut := len(file) - len(extension); cut > 0 && strings.EqualFold(file[cut:], extension) {
			file = file[:cut]
		}
	}
	return file
}

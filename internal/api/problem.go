package api

// Problem is an RFC 9457 problem document. It is the error that every way in
// reports.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	// Detail names the field and the cause, in words for people.
	Detail string `json:"detail"`
	// Code is stable, for programs.
	Code string `json:"code"`
	// Field is the path of the field at fault, such as "articles[2].url".
	Field string `json:"field,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

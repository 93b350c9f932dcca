package choose

func (p *Plan) SetWords(n int) { p.goal.Words = n }

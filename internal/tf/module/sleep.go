package module

// SkipSleeps makes every time_sleep end at once. They wait for Google to catch up with a write, which an emulator has no need to.
func (t *Tree) SkipSleeps(rewrite Rewriter) error {
	changes := newEdit()
	for m, u := range t.uses() {
		if m.source(u.config.local) != "hashicorp/time" || u.kind != "time_sleep" {
			continue
		}
		for _, duration := range append(u.arguments("create_duration"), u.arguments("destroy_duration")...) {
			changes.replace(duration.file, duration.Expr.Range(), `"0s"`)
		}
	}
	return t.apply(changes, rewrite)
}

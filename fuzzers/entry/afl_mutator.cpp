// AFL++'s custom mutator: it asks the job for each input. See afl_link.h.

#include "fuzzers/afl_link.h"

using lanefuzz::afl::Mailbox;

// NOLINTBEGIN(readability-identifier-naming): AFL++ looks these names up.
extern "C" {

void *afl_custom_init(void *, unsigned) { return Mailbox::map(lanefuzz::afl::mailboxDescriptor); }

void afl_custom_deinit(void *) {}

/// Mutants of one parent in a row. The default, hundreds, would take seconds.
unsigned afl_custom_fuzz_count(void *, const char *, size_t) { return 4; }

size_t afl_custom_fuzz(Mailbox *mailbox, const char *parent, size_t size, char **mutant,
                       const char *, size_t, size_t) {
  mailbox->setText({parent, size});
  *mutant = mailbox->bytes;
  return lanefuzz::afl::askJob(lanefuzz::afl::Call::Mutate) ? mailbox->size : 0;
}
}
// NOLINTEND(readability-identifier-naming)

// Where the diagnostics of a run go: to the terminal, to the report, or both.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_DIAGNOSTICS_H
#define GUARD_LIB_DRIVER_DIAGNOSTICS_H

#include "Input/Input.h"
#include "OptRun.h"

namespace mlir::guard {

class OldTosaInput;

/// Adds a context's diagnostics to the report, for as long as it lives.
class Collector {
public:
  Collector(MLIRContext *context, OptRun &run, bool passOn) : run(run) {
    if (run.options.wantsReport())
      recorder.emplace(context, passOn);
  }
  Collector(const Collector &) = delete;
  Collector &operator=(const Collector &) = delete;
  ~Collector() {
    if (recorder)
      for (const Finding &finding : recorder->findings)
        run.report.emplace_back(finding);
  }

private:
  OptRun &run;
  std::optional<FindingRecorder> recorder;
};

bool showsText(const OptRun &run);

/// Bytecode has no lines, but a finding should still name the file. In text,
/// the line has taken the place of the frontend's own, which becomes a note.
void placeInFile(Finding &finding, llvm::MemoryBufferRef chunk);

/// Reads the chunk again, for the errors that were muted or never given, and
/// returns the first. `old` may be null, and is restored.
ParserError repeatParseErrors(OptRun &run, llvm::MemoryBufferRef chunk,
                              const OldTosaInput *old, bool printsThem);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_DIAGNOSTICS_H

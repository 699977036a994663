#include "core/symbols/llvm_guard.h"

#include "core/base/bytes.h"

#include <llvm/Support/CrashRecoveryContext.h>

#include <exception>

#ifdef CORELANE_ADDRESS_SANITIZER
#include <sanitizer/lsan_interface.h>
#endif

namespace corelane::symbols {

void runGuarded(const std::function<void()>& work) {
#ifdef CORELANE_ADDRESS_SANITIZER
    // Recovering from a fault skips the work's destructors, so its memory is lost by design.
    const __lsan::ScopedDisabler mayLeak;
#endif
    llvm::CrashRecoveryContext::Enable();
    // LLVM is built without exceptions, so none may unwind through it.
    std::exception_ptr thrown;
    const bool finished = llvm::CrashRecoveryContext().RunSafely([&] {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
    });
    if (!finished) {
        throw DamagedData("it is malformed in a way that stops LLVM's reader");
    }
    if (thrown) {
        std::rethrow_exception(thrown);
    }
}

} // namespace corelane::symbols

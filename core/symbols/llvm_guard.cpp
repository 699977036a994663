#include "core/symbols/llvm_guard.h"

#include "core/base/bytes.h"

#include <llvm/Support/CrashRecoveryContext.h>

#include <exception>

namespace corelane::symbols {

void runGuarded(const std::function<void()>& work) {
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

#pragma once

#include "core/base/error.h"

namespace corelane {

/// The files are of different recordings. They cannot be merged, but they can be compared.
class ContradictionError : public InputError {
public:
    using InputError::InputError;
};

} // namespace corelane

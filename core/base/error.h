#pragma once

#include <stdexcept>
#include <string>

namespace corelane {

/// The input cannot be used. The message is written for the user.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    InputError(const std::string& file, const std::string& cause)
        : std::runtime_error(file + ": " + cause) {}
};

/// A file could not be written. The message names it and the cause.
class OutputError : public std::runtime_error {
public:
    OutputError(const std::string& file, const std::string& cause)
        : std::runtime_error(file + ": " + cause) {}
};

/// Thrown through a job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace corelane

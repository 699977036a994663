#include "app/cli/command.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <iostream>

namespace corelane::cli {
namespace {

std::vector<const CLI::App*> commandsOf(const CLI::App& app) {
    return app.get_subcommands([](const CLI::App*) { return true; });
}

std::vector<std::string> spellingsOf(const CLI::Option& option) {
    std::vector<std::string> spellings;
    for (const std::string& name : option.get_snames()) {
        spellings.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        spellings.push_back("--" + name);
    }
    return spellings;
}

/// Empty for a flag that takes no value.
std::string valueOf(const CLI::Option& option) {
    const std::string type = option.get_type_name();
    return option.get_expected_max() == 0 ? "" : type.substr(0, type.find(':'));
}

std::string withBackslashBefore(std::string_view special, std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        escaped.append(contains(special, {&c, 1}) ? "\\" : "") += c;
    }
    return escaped;
}

std::string inRoff(std::string_view text) {
    return "\\&" + withBackslashBefore("-", text);
}

void printOptions(const std::vector<const CLI::Option*>& options) {
    for (const CLI::Option* option : options) {
        const std::string name =
            option->nonpositional() ? join(spellingsOf(*option), ", ") : option->get_name();
        std::cout << fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", inRoff(name),
                                 inRoff(option->nonpositional() ? valueOf(*option) : ""),
                                 inRoff(option->get_description()));
    }
}

void printManPage(const CLI::App& app) {
    CLI::App reader;
    InputFlags inputFlags;
    inputFlags.addTo(reader);
    const auto isCommon = [&reader](const CLI::Option* option) {
        return reader.get_option_no_throw(option->get_name()) != nullptr;
    };

    std::cout
        << ".TH CORELANE\\-CLI 1\n.SH NAME\ncorelane\\-cli \\- explain Apple performance traces\n"
           ".SH SYNOPSIS\n.B corelane\\-cli\n.I COMMAND\n.RI [ options ]\n.IR INPUT ...\n"
           ".SH COMMANDS\n";
    for (const CLI::App* command : commandsOf(app)) {
        std::cout << fmt::format(".SS {}\n{}.\n", inRoff(command->get_name()),
                                 inRoff(command->get_description()));
        const bool readsInput = command->get_option_no_throw("INPUT") != nullptr;
        printOptions(command->get_options([&](const CLI::Option* option) {
            return option != command->get_help_ptr() && !(readsInput && isCommon(option));
        }));
    }
    std::cout << ".SH OPTIONS OF EVERY COMMAND THAT READS INPUT\n";
    printOptions(std::as_const(reader).get_options());
    std::cout
        << ".SH EXIT STATUS\n0 when done, 1 when the input cannot be used, 2 for wrong usage, "
           "and 3 when a finding matched \\-\\-fail\\-on or a rule of check is broken.\n"
           ".SH SEE ALSO\n.BR corelane (1)\n";
}

void printBashCompletion(const CLI::App& app) {
    std::cout << "_corelane_cli() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
                 "    case ${COMP_WORDS[1]} in\n";
    std::vector<std::string> names;
    for (const CLI::App* command : commandsOf(app)) {
        names.push_back(command->get_name());
        std::vector<std::string> flags;
        for (const CLI::Option* option : command->get_options()) {
            std::ranges::move(spellingsOf(*option), std::back_inserter(flags));
        }
        std::cout << fmt::format("    {}) [[ $word == -* ]] && words='{}' ;;\n", names.back(),
                                 join(flags, " "));
    }
    std::cout << fmt::format("    esac\n    ((COMP_CWORD == 1)) && words='{} --help --version'\n",
                             join(names, " "))
              << "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
                 "complete -o default -F _corelane_cli corelane-cli\n";
}

/// For `_arguments` and `_describe`, between double quotes.
std::string inZsh(std::string_view text) {
    return withBackslashBefore("[]:\"$`", text);
}

void printZshCompletion(const CLI::App& app) {
    std::cout << "#compdef corelane-cli\nif ((CURRENT == 2)); then\n    local -a names=(\n";
    for (const CLI::App* command : commandsOf(app)) {
        std::cout << fmt::format("        \"{}:{}\"\n", command->get_name(),
                                 inZsh(command->get_description()));
    }
    std::cout << "    )\n    _describe command names\n    return\nfi\n"
                 "shift words\n((CURRENT--))\ncase $words[1] in\n";
    for (const CLI::App* command : commandsOf(app)) {
        std::cout << command->get_name() << ") _arguments";
        for (const CLI::Option* option : command->get_options()) {
            const std::string value = valueOf(*option);
            for (const std::string& flag : spellingsOf(*option)) {
                std::cout << fmt::format(" \\\n    \"*{}[{}]{}\"", flag,
                                         inZsh(option->get_description()),
                                         value.empty() ? "" : ":" + inZsh(value) + ":_files");
            }
        }
        std::cout << " \\\n    '*:file:_files' ;;\n";
    }
    std::cout << "esac\n";
}

} // namespace

Command addDescribeCommand(CLI::App& app) {
    using Printers = std::map<std::string, void (*)(const CLI::App&)>;
    static const Printers kPrinters{
        {"man", printManPage}, {"bash", printBashCompletion}, {"zsh", printZshCompletion}};
    const auto format = std::make_shared<std::string>();
    CLI::App* command =
        app.add_subcommand("describe", "Print the man page, or a shell's completions");
    command->add_option("FORMAT", *format, "man, bash or zsh")
        ->required()
        ->check(CLI::IsMember(kPrinters));
    return {command, [&app, format] {
                kPrinters.at (*format)(app);
                return ExitStatus::Done;
            }};
}

} // namespace corelane::cli

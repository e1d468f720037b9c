#pragma once

#include "services/audit/policy.h"
#include "services/inputs/inputs.h"

namespace tw {

/// Everything that is needed to answer a question.
struct Inquiry {
    /// One snapshot of the cache.
    Database& database;
    Inputs inputs;
    /// The default policy, unless the question declares that it uses one.
    Policy policy;
    QString cachePath;

    template <typename T>
    auto operator[](const Input<T>& input) const {
        return inputs[input];
    }
};

/// The single declaration of a question that the cache can answer. The CLI command with its filters and exports, the
/// page in the window, the entry in the palette and "Command line…" are all generated from it.
struct Question : Declaration {
    enum class PolicyUse { None, Whole, WithDays };

    /// One word, or a group and a word: "access item".
    QString command;
    QString help;
    /// The title of its page in the window. Without a title it gets no page, because another page answers it better.
    QString title;
    /// The streams that the answer is based on, and whose sync times give its age.
    Kinds needs;
    PolicyUse policy = PolicyUse::None;
    /// Optional. Runs before `answer`, to fetch from Tableau a few details that no sync reads.
    std::function<Task<>(Site*, const std::stop_token&)> prepare;
    /// The report's table has typed columns, even when it has no rows. Throws Fault::BadInput.
    std::function<Report(const Inquiry&)> answer;

    /// Declares the positional ID of something in lineage. Its kind is `onlyKind`, or else the argument before it. See
    /// `rootsOf`.
    Input<Record> lineageSubject(const QString& help, const QString& onlyKind = {});
};

/// All questions, in the order in which the help lists them.
const QList<Question>& questions();
/// Looks a question up by its command. Aborts if there is none, so never pass user input.
const Question& question(const QString& command);

/// The lineage nodes for a subject, which is either a record of the cache, or a record that has only a kind and, as its
/// name, the text that the user typed.
QList<qint64> rootsOf(Database& database, const Record& subject);

} // namespace tw

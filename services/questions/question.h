#pragma once

#include "services/audit/policy.h"
#include "services/inputs/inputs.h"

namespace tw {

/// What a question is answered from.
struct Inquiry {
    /// One snapshot of the cache.
    Database& database;
    Inputs inputs;
    /// The usual one, unless the question uses the policy.
    Policy policy;
    QString cachePath;

    template <typename T>
    auto operator[](const Input<T>& input) const {
        return inputs[input];
    }
};

/// A way to ask the cache, declared once. The command with its filters and exports, its page in the window, its entry
/// in the palette and its "Command line…" are all made from this.
struct Question : Declaration {
    enum class PolicyUse { None, Whole, WithDays };

    /// One word, or a group and a word: "access item".
    QString command;
    QString help;
    /// Of its page. Without one it has none, because another page answers it better.
    QString title;
    /// The streams whose age is that of the answer.
    Kinds needs;
    PolicyUse policy = PolicyUse::None;
    /// For an answer that needs a few details which no sync reads: asks Tableau for them first.
    std::function<Task<>(Site*, const std::stop_token&)> prepare;
    /// Its table has typed columns, also when it has no rows. Throws Fault::BadInput.
    std::function<Report(const Inquiry&)> answer;

    /// The positional ID of something in lineage, which is of the kind given before it, or of `onlyKind`. See
    /// `rootsOf`.
    Input<Record> lineageSubject(const QString& help, const QString& onlyKind = {});
};

/// In the order of the help.
const QList<Question>& questions();
/// For a command written in the source.
const Question& question(const QString& command);

/// The nodes for a lineage subject: a record of the cache, or one that has only a kind and the typed text as its name.
QList<qint64> rootsOf(Database& database, const Record& subject);

} // namespace tw

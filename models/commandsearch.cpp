#include "models/commandsearch.h"

#include "services/core/text.h"

#include <QHash>
#include <QRegularExpression>

#include <numeric>

namespace tw {
namespace {

QStringList wordsIn(const QString& text) {
    static const QRegularExpression gaps(R"([^\w]+)", QRegularExpression::UseUnicodePropertiesOption);
    return folded(text).split(gaps, Qt::SkipEmptyParts);
}

/// Each line holds words that Tableau's administrators use for the same thing.
QList<QStringList> synonymGroups() {
    const QString lines = Tr::tr("licence license seat unlicense reclaim\n"
                                 "permission access rule rights capability acl entitlement security\n"
                                 "credential password login secret rotate\n"
                                 "stale unused old inactive cleanup retire retiring archive\n"
                                 "failure failed failing error broken suspended\n"
                                 "restore recover undelete deleted recycle trash backup\n"
                                 "delete remove\n"
                                 "user people person account employee\n"
                                 "offboard leaver left leaving departed terminate deactivate\n"
                                 "owner ownership reassign transfer\n"
                                 "project folder\n"
                                 "workbook dashboard report viz\n"
                                 "lineage impact dependency downstream upstream breaks\n"
                                 "schedule task cron\n"
                                 "refresh extract hyper\n"
                                 "job background backgrounder\n"
                                 "export download csv excel crosstab pdf\n"
                                 "email mail notify message notice tell smtp\n"
                                 "promote migrate deploy\n"
                                 "replace repoint swap\n"
                                 "publish upload\n"
                                 "undo revert rollback\n"
                                 "history journal plan\n"
                                 "calculation formula calc\n"
                                 "settings preferences options\n"
                                 "manual help documentation\n"
                                 "theme mode appearance dark light\n"
                                 "new add create\n"
                                 "change edit update");
    QList<QStringList> groups;
    std::ranges::transform(lines.split('\n'), std::back_inserter(groups), wordsIn);
    return groups;
}

/// Drops the ending of an English plural.
QString stemOf(const QString& word) {
    return word.size() > 3 && word.endsWith('s') && !word.endsWith("ss") ? word.chopped(1) : word;
}

/// Whether one letter added, dropped, changed or swapped with its neighbour makes `typed` the start of `word`.
bool isOneSlipFrom(QStringView typed, QStringView word) {
    const qsizetype at = std::ranges::mismatch(typed, word).in1 - typed.begin();
    const QStringView rest = typed.mid(at);
    const QStringView wanted = word.mid(at);
    return wanted.startsWith(rest.mid(1)) || wanted.mid(1).startsWith(rest) || wanted.mid(1).startsWith(rest.mid(1)) ||
           (rest.size() > 1 && wanted.size() > 1 && wanted[0] == rest[1] && wanted[1] == rest[0] &&
            wanted.mid(2).startsWith(rest.mid(2)));
}

bool hasStart(const QStringList& words, const QString& start) {
    return std::ranges::any_of(words, [&start](const QString& word) { return word.startsWith(start); });
}

bool hasSlip(const QStringList& words, const QString& typed) {
    constexpr qsizetype shortestWithASlip = 5;
    return typed.size() >= shortestWithASlip &&
           std::ranges::any_of(words, [&typed](const QString& word) { return isOneSlipFrom(typed, word); });
}

/// Each keystroke scores every command, so what is worked out from a text is remembered.
QStringList remembered(QHash<QString, QStringList>& known, const QString& text, QStringList (*work)(const QString&)) {
    constexpr qsizetype mostKnown = 2000;
    if (known.size() > mostKnown) {
        known.clear();
    }
    const auto found = known.constFind(text);
    return found == known.cend() ? known[text] = work(text) : *found;
}

QStringList synonymsOf(const QString& stem) {
    static const QList<QStringList> groups = synonymGroups();
    QStringList synonyms;
    for (const QStringList& group : groups) {
        if (stem.size() > 2 && (hasStart(group, stem) || hasSlip(group, stem))) {
            synonyms << group;
        }
    }
    return synonyms;
}

int wordScore(const QString& typed, const QStringList& name, const QStringList& about) {
    thread_local QHash<QString, QStringList> knownSynonyms;
    const QString stem = stemOf(typed);
    if (hasStart(name, stem)) {
        return scoreOfAName + (hasStart(name, typed) ? 10 : 0);
    }
    const auto hasSynonym = [synonyms = remembered(knownSynonyms, stem, synonymsOf)](const QStringList& words) {
        return std::ranges::any_of(synonyms, [&words](const QString& each) { return hasStart(words, each); });
    };
    if (hasSlip(name, typed) || hasSlip(name, stem)) {
        return 45;
    }
    const bool isInAbout = stem.size() > 1 && hasStart(about, stem);
    if (hasSynonym(name)) {
        return isInAbout ? 42 : 30;
    }
    return isInAbout ? 35 : (hasSlip(about, stem) || hasSynonym(about) ? 10 : 0);
}

} // namespace

int commandScore(const QString& typed, const QString& name, const QString& about) {
    static const QStringList fillers = wordsIn(Tr::tr("a an the to of for how do i my in on"));
    thread_local QHash<QString, QStringList> knownWords;
    const QStringList inName = remembered(knownWords, name, wordsIn);
    const QStringList inAbout = remembered(knownWords, about, wordsIn);
    const QStringList all = remembered(knownWords, typed, wordsIn);
    QList<int> scores;
    for (const QString& word : all) {
        if (const int score = wordScore(word, inName, inAbout); all.size() == 1 || !fillers.contains(word)) {
            scores << score;
        }
    }
    if (scores.isEmpty() || scores.contains(0)) {
        return all == inName && !all.isEmpty() ? 100 : 0;
    }
    const int mean = std::reduce(scores.begin(), scores.end()) / int(scores.size());
    const bool isInName = std::ranges::min(scores) >= scoreOfAName;
    // Of names that hold the words, the whole name comes first, and then one that starts with them.
    return isInName ? mean + (all == inName ? 30 : (inName.first().startsWith(all.first()) ? 10 : 0))
                    : std::min(mean, scoreOfAName - 1);
}

} // namespace tw

#pragma once

#include <QCoreApplication>
#include <QDateTime>
#include <QString>
#include <QStringList>

namespace tw {

/// The translation context of everything that is not a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tabwarden)
};

/// Normalises text for searching and sorting: Unicode NFC, then case folding.
QString folded(const QString& text);

/// Times are stored and printed as UTC ISO 8601 text, whose text order is time order.
QString isoTime(const QDateTime& time);
QString isoNow();
/// Parses an ISO 8601 time; one with no zone is UTC. Returns an invalid QDateTime for any other text.
QDateTime parseTime(const QString& text);

/// "3 days ago", "in 2 hours".
QString relativeTime(const QDateTime& time, const QDateTime& now = QDateTime::currentDateTimeUtc());

/// The text of a Qt resource file.
QString resourceText(const QString& path);

/// Joins sentences with spaces, leaving out empty and repeated ones.
QString joinSentences(QStringList sentences);

/// Turns "content_url" into "Content url".
QString sentenceCase(const QString& identifier);

/// Text in quotation marks, for a sentence.
QString inQuotes(const QString& text);

/// Lists at most `most` names and counts the rest: "a, b, c and 12 more".
QString someOf(const QStringList& names, qsizetype most);

/// Whether the text is a single bare email address, which is safe to put in a mail header unescaped.
bool isMailAddress(const QString& text);

/// A short hash of the tags and values. The order of the tags does not affect it.
QString fingerprintOf(QStringList tags, const QStringList& values);

} // namespace tw

#include "services/streams/stream.h"

#include "services/streams/descriptions.h"

#include <algorithm>

namespace tw {
namespace {

const Stream* findBy(QString Stream::* member, const QString& value) {
    const auto found = std::ranges::find(allStreams(), value, member);
    return found == allStreams().end() ? nullptr : &*found;
}

} // namespace

qsizetype Stream::indexOf(const QString& key) const {
    const auto found = std::ranges::find(columns, key, &Column::key);
    return found == columns.end() ? -1 : found - columns.begin();
}

const Column* Stream::column(const QString& key) const {
    const qsizetype index = indexOf(key);
    return index < 0 ? nullptr : &columns[index];
}

QStringList Stream::keys() const {
    QStringList keys;
    for (const Column& column : columns) {
        keys << column.key;
    }
    return keys;
}

const QList<Stream>& allStreams() {
    static const QList<Stream> all = [] {
        QList<Stream> list = peopleStreams() + contentStreams() + automationStreams() + lineageStreams() +
                             ruleStreams() + recordStreams();
        for (Stream& each : list) {
            if (each.table.isEmpty()) {
                each.table = "mirror." + each.name + "_rows";
            }
            each.columns.prepend(Columns().computed("kind", Tr::tr("Kind"), '\'' + each.kind + '\'').list().first());
            // A stream of records about other items has a kind of its own for each row.
            if (std::ranges::count(each.columns, "kind", &Column::key) > 1) {
                each.columns.removeFirst();
            }
        }
        return list;
    }();
    return all;
}

QList<const Stream*> syncedStreams() {
    QList<const Stream*> synced;
    for (const Stream& each : allStreams()) {
        if (each.fetcher != Fetcher::None && each.fetcher != Fetcher::Part) {
            synced << &each;
        }
    }
    return synced;
}

const Stream* findStream(const QString& name) {
    return findBy(&Stream::name, name);
}

const Stream* findKind(const QString& kind) {
    return findBy(&Stream::kind, kind);
}

KindLook lookOf(const QString& kind) {
    const Stream* found = findKind(kind);
    return found != nullptr ? KindLook{found->singular, found->plural, found->icon} : lineageKinds().value(kind);
}

const Stream& stream(const QString& name) {
    const Stream* found = findStream(name);
    if (found == nullptr) {
        qFatal("No stream is named %s", qPrintable(name));
    }
    return *found;
}

QList<const Stream*> streams(const QStringList& names) {
    QList<const Stream*> found;
    for (const QString& name : names) {
        found << &stream(name);
    }
    return found;
}

} // namespace tw

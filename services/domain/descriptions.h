#pragma once

#include "services/core/text.h"
#include "services/domain/stream.h"

#include <QHash>

// The stream definitions and the SQL helpers that they use. Only this folder includes this header.
namespace tw {

QList<Stream> peopleStreams();
QList<Stream> contentStreams();
QList<Stream> automationStreams();
QList<Stream> sideStreams();
QList<Stream> lineageStreams();
QList<Stream> ruleStreams();
QList<Stream> recordStreams();

const QHash<QString, KindLook>& lineageKinds();

/// SQL for a column of the row of `kind` whose id is `id`.
QString lookup(Kind kind, const QString& id, const QString& column = "o.name");
/// SQL for the name that people know the item by, whichever of `kinds` it is.
QString nameOf(const Kinds& kinds, const QString& id);
/// Like `nameOf`, but it takes the name from the history if the item is gone.
QString lastKnownName(const Kinds& kinds, const QString& id);

/// SQL for a list of the values of the active labels on the row `t`.
QString labelsOfRow();

} // namespace tw

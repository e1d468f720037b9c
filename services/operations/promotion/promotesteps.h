#pragma once

#include "services/documents/rewrite.h"
#include "services/domain/login.h"
#include "services/operations/promotion/parcel.h"
#include "services/operations/publishing/republish.h"

namespace tw {

/// Publishes a file of another site, rewritten for this one.
class Promote : public Republish {
public:
    /// A published source that the file reads.
    struct Need {
        /// On the other site.
        QString contentUrl;
        QString name;
        /// Of the one that takes its place here, or the placeholder of the step that brings that.
        QString id;
        /// Why none can.
        QString problem;

        void code(Codec& codec);
    };
    struct Origin {
        QString file;
        QList<Need> needs;
        /// See `Rewrite::hosts`.
        QMap<QString, QString> hosts;
    };

    Promote() = default;
    Promote(Intent intent, Replaced replaced, Origin origin, std::shared_ptr<ParcelFolder> folder)
        : Republish(std::move(intent), std::move(replaced)), m_origin(std::move(origin)), m_parcels(std::move(folder)) {
    }

    QString action() const override { return "promote"; }
    QString heading() const override { return Tr::tr("Promote"); }
    void code(Codec& before, Codec& after) override;
    void visitIds(const IdVisitor& visit) override;
    Task<Reading> look(StepRun run) override;
    void keep(Store& store, const Step& step, bool written) const override;

protected:
    Task<QString> makeFile(StepRun run, QString folder) override;

private:
    Origin m_origin;
    /// Only in the plan as it was made.
    std::shared_ptr<ParcelFolder> m_parcels;
};

/// With no sources yet.
Rewrite rewriteFor(const Connection& target, const QMap<QString, QString>& hosts);

/// Embeds the step's secret in the item's connections with that login, which are not known until it is published.
Step embedLoginStep(const ItemRef& item, const QString& name, const Login& login);

} // namespace tw

#include "opencv.h"

#include <opencv2/imgproc.hpp>

double
opencv_time_distance (const guint8 *mask, int width, int height, gboolean both_sides)
{
  const cv::Mat inside (height, width, CV_8U, const_cast<guint8 *> (mask));
  const cv::Mat outside = inside == 0;
  cv::Mat distances[2];
  cv::TickMeter meter;

  cv::setNumThreads (2);

  /* The first run starts the threads and touches the outputs' pages. */
  for (int run = 0; run < 2; run++)
    {
      meter.reset ();
      meter.start ();
      cv::distanceTransform (outside, distances[0], cv::DIST_L2, cv::DIST_MASK_PRECISE);
      if (both_sides)
        cv::distanceTransform (inside, distances[1], cv::DIST_L2, cv::DIST_MASK_PRECISE);
      meter.stop ();
    }

  return meter.getTimeSec ();
}

double
opencv_time_grabcut (const guint8 *rgba, const float *depths, int width, int height, float reach,
                     int iterations, guint8 *inside)
{
  const cv::Mat depth (height, width, CV_32F, const_cast<float *> (depths));
  cv::Mat labels (height, width, CV_8U, inside);
  cv::Mat picture;
  cv::Mat models[2];
  cv::TickMeter meter;

  cv::setNumThreads (2);
  cv::cvtColor (cv::Mat (height, width, CV_8UC4, const_cast<guint8 *> (rgba)), picture,
                cv::COLOR_RGBA2BGR);
  labels.setTo (cv::GC_BGD);
  labels.setTo (cv::GC_PR_BGD, depth > -reach);
  labels.setTo (cv::GC_PR_FGD, depth > 0);
  labels.setTo (cv::GC_FGD, depth > reach);

  meter.start ();
  cv::grabCut (picture, labels, cv::Rect (), models[0], models[1], iterations,
               cv::GC_INIT_WITH_MASK);
  meter.stop ();
  labels &= 1;

  return meter.getTimeSec ();
}
